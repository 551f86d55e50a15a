# Lightning that jumps to the nearest enemy that it has not struck yet, and weakens with each jump.
effects:
  - id: chainShock
    tags: [Damage.Magic]
    # A projectile counts its hits from 0 in caller.hit.
    modifiers: [{ attribute: health, op: add, magnitude: '-caller.amount * pow(1 - caller.falloff / 100, caller.hit)' }]

projectiles:
  - id: lightning
    speed: 40
    range: 20
    homing: true
    maxHits: 4
    bounce: { range: 6 }
    filter: { relation: enemy, ignore: [State.Hidden.Untargetable] }
    effects: [chainShock]

abilities:
  - id: chainLightning
    meta: { name: Chain Lightning, description: 'Deals {damage} magic damage, and {falloff}% less with each jump.' }
    tags: [Ability.Spell]
    values: { damage: 100, falloff: 20 }
    cooldown: 6000
    machine:
      invoke:
        src: waitTargetData
        input:
          targeter: { type: unitTarget, range: 10, filter: { relation: enemy, ignore: [State.Hidden] } }
      on:
        target.cancelled: { actions: cancel }
        target.valid:
          actions:
            - commit
            - type: launchProjectile
              params:
                projectile: lightning
                to: =event.data
                setByCaller: { amount: =values.damage, falloff: =values.falloff }
            - end
