# A ray that grows with each pulse. Any ability interrupts it by sending its caster the gameplay event Interrupt,
# which also locks the fire school. A stun only cancels it.
effects:
  - { id: fireLocked, duration: 4000, blockAbilitiesWithTags: [Ability.Spell.Fire] }

abilities:
  - id: searingRay
    meta:
      { name: Searing Ray, description: 'Pulses {pulses} times, each for {damage} more magic damage than the last.' }
    tags: [Ability.Spell.Fire, Ability.Channel]
    values: { damage: 10, pulses: 4 }
    machine:
      initial: aiming
      states:
        aiming:
          invoke:
            src: waitTargetData
            input:
              targeter: { type: unitTarget, range: 10, filter: { relation: enemy, ignore: [State.Hidden] } }
          on:
            target.cancelled: { actions: cancel }
            target.valid: { target: channelling, actions: [commit, { type: assign, params: { victim: =event.data } }] }
        channelling:
          invoke:
            - { src: repeat, input: { interval: 500, count: =values.pulses, immediate: false }, onDone: over }
            - src: waitGameplayEvent
              input: { tag: Interrupt }
              onDone: { actions: [{ type: applyEffect, params: { effect: fireLocked } }, cancel] }
          on:
            repeat.performed:
              actions:
                type: applyEffect
                params:
                  effect: magicDamage
                  to: =context.victim
                  setByCaller: { amount: =values.damage * (event.index + 1) }
        over: { type: final }
