# Allies nearby have more armour. Two auras give no more than one, and the bonus lingers on an ally who walks away.
effects:
  - id: guarded
    duration: infinite
    stacking: { by: target, limit: 1 }
    modifiers: [{ attribute: armour, op: add, magnitude: caller.armour }]

abilities:
  - id: guardianAura
    meta: { name: Guardian Aura, description: 'Allies within {radius} m have {armour} more armour.' }
    tags: [Ability.Passive] # Death cancels whatever has a tag under Ability.
    values: { armour: 5, radius: 6, linger: 500 }
    activationPolicy: onSpawn
    netExecution: serverOnly
    netSecurity: serverOnly
    machine:
      invoke:
        src: applyAura
        input:
          effect: guarded
          radius: =values.radius
          linger: =values.linger
          filter: { relation: ally }
          setByCaller: { armour: =values.armour }
