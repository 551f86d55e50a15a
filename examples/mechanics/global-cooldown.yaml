# Spells that share a cooldown's tag hold each other up, and may have a longer cooldown of their own beside it.
# The queue belongs to the button: the game presses it with pressInput(id, { buffer: 400 }).
abilities:
  - id: nova
    meta: { name: Nova, description: 'Deals {damage} magic damage to enemies nearby.' }
    tags: [Ability.Spell.Frost]
    values: { damage: 40 }
    cooldown: [6000, { duration: 1500, tags: [Cooldown.Global] }]
    machine:
      invoke:
        src: waitTargetData
        input: { targeter: { type: radius, radius: 5, filter: { relation: enemy } }, produceOnServer: true }
      on:
        target.cancelled: { actions: cancel }
        target.valid:
          actions:
            - commit
            - type: applyEffect
              params: { effect: magicDamage, to: =event.data, setByCaller: { amount: =values.damage } }
            - end
  - id: mend
    meta: { name: Mend, description: 'Heals for {amount}.' }
    tags: [Ability.Spell.Holy]
    values: { amount: 50 }
    cooldown: { duration: 1500, tags: [Cooldown.Global] }
    activate: [commit, { type: applyEffect, params: { effect: heal, setByCaller: { amount: =values.amount } } }]
