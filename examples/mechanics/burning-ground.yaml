# A patch of fire is an aura that stays in one place. It is no channel, so a stun on its caster does not put it out.
effects:
  - id: burning
    tags: [Damage.Magic]
    duration: infinite
    period: 500
    modifiers: [{ attribute: health, op: add, magnitude: -caller.amount }]

abilities:
  - id: burningGround
    meta: { name: Burning Ground, description: 'Enemies in the fire take {damage} magic damage twice a second.' }
    tags: [Ability.Spell]
    values: { damage: 10, radius: 2, duration: 3000 }
    cooldown: 8000
    machine:
      initial: aiming
      states:
        aiming:
          invoke: { src: waitTargetData, input: { targeter: { type: groundTrace, range: 10 } } }
          on:
            target.cancelled: { actions: cancel }
            target.valid: { target: alight, actions: commit }
        alight:
          invoke:
            src: applyAura
            input:
              effect: burning
              at: =positionOf(event.data)
              radius: =values.radius
              filter: { relation: enemy }
              setByCaller: { amount: =values.damage }
          after: { duration: out }
        # Each side reaches a final state by its own clock. An `end` from the client could cut the last tick short.
        out: { type: final }
