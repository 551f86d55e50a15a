# One shield stops only magic, and one stops any damage. Of those that can take a hit, the first to expire goes first.
effects:
  - id: magicShield
    duration: 2000
    absorb: { attribute: health, amount: caller.amount, query: { tags: [Damage.Magic] } }
    replication: all
  - id: fullShield
    duration: 5000
    absorb: { attribute: health, amount: caller.amount, query: { tags: [Damage] } }
    replication: all

abilities:
  - id: ward
    meta: { name: Ward, description: 'Absorbs {amount} magic damage.' }
    tags: [Ability.Spell]
    values: { amount: 30 }
    cooldown: 8000
    activate: [commit, { type: applyEffect, params: { effect: magicShield, setByCaller: { amount: =values.amount } } }]
  - id: barrier
    meta: { name: Barrier, description: 'Absorbs {amount} damage of any kind.' }
    tags: [Ability.Spell]
    values: { amount: 50 }
    cooldown: 12000
    activate: [commit, { type: applyEffect, params: { effect: fullShield, setByCaller: { amount: =values.amount } } }]
