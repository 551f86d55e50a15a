# A skillshot that stuns its victim and drags it to one unit from the caster, at 20 units a second.
projectiles:
  - { id: grapnel, speed: 20, range: 12, effects: [damage] }
abilities:
  - id: grapple
    triggers: [{ tag: Cast.Grapple }]
    machine:
      initial: flying
      states:
        flying:
          entry:
            [
              commit,
              {
                type: launchProjectile,
                params: { projectile: grapnel, to: =event.target, setByCaller: { amount: 100 } },
              },
            ]
          invoke: { src: waitGameplayEvent, input: { tag: Projectile, repeat: true } }
          on:
            event.received:
              - guard: =event.tag == 'Projectile.Hit' && event.data.projectile == 'grapnel'
                target: dragging
                actions: { type: assign, params: { victim: =event.target } }
              - guard: =event.tag == 'Projectile.Ended' && event.data.projectile == 'grapnel'
                target: done
        dragging:
          invoke:
            - { src: hold, input: { to: =context.victim, tags: [State.Stunned] } }
            - src: moveToLocation
              input:
                asc: =context.victim
                to: '=towards(source, context.victim, 1)'
                ms: '=50 * abs(distance(source, context.victim) - 1)'
              onDone: done
        done: { type: final }
