# yaml-language-server: $schema=../../../schema/definitions.schema.json
# The player. Change a number and save: the running game follows, and so do its tooltips.
abilitySets:
  - id: player
    abilities:
      - { ability: bolt, inputId: Click }
      - { ability: meteor, inputId: Q }
      - { ability: frost, inputId: E }
      - { ability: storm, inputId: R }
      - { ability: ward, inputId: F }
      - { ability: dash, inputId: Space }
    effects: [{ effect: focus }]

projectiles:
  - id: boltShot
    speed: 26
    radius: 0.2
    range: &boltRange 14
    filter: &foes { relation: enemy, ignore: [State.Dead] }
    effects: [damage]

abilities:
  # An instant aim, and a projectile.
  - id: bolt
    meta: { name: Bolt, description: 'Deals {damage} damage to the first enemy in its way. Hold to keep firing.' }
    tags: [Ability.Attack]
    activationBlockedTags: &helpless [State.Dead, State.Stunned]
    values: { damage: 12, range: *boltRange }
    cooldown: 250
    machine:
      initial: firing
      states:
        firing:
          invoke: { src: waitTargetData, input: { targeter: { type: groundTrace, range: =values.range } } }
          on:
            target.cancelled: { actions: cancel }
            target.valid:
              target: fired
              actions:
                - commit
                - type: launchProjectile
                  params: { projectile: boltShot, to: =event.data, setByCaller: { amount: =values.damage } }
        fired: { type: final }

  # An aim that a click confirms, a delay, and an aura that stays in one place.
  - id: meteor
    meta:
      name: Meteor
      description: Falls for {damage} damage within {radius} m, and leaves the ground burning.
      prompt: Click to drop the meteor
    tags: [Ability.Attack]
    activationBlockedTags: *helpless
    activationGroup: exclusiveReplaceable # Starting one aim gives up another.
    values: { damage: 35, range: 10, radius: 2.6, fall: 700, fire: 3000 }
    cost: { mana: 30 }
    cooldown: 5000
    machine:
      initial: aiming
      states:
        aiming:
          invoke:
            src: waitTargetData
            input:
              targeter: { type: groundTrace, range: =values.range }
              confirmation: userConfirmed
          on:
            target.cancelled: { actions: cancel }
            target.valid:
              target: falling
              actions: [commit, { type: assign, params: { place: =positionOf(event.data) } }]
        falling:
          entry:
            # It is paid for and in the air: nothing calls it back.
            - { type: changeActivationGroup, params: { group: independent } }
            - { type: setCanBeCancelled, params: { value: false } }
            - type: addCue
              params:
                tag: GameplayCue.Meteor
                parameters: { location: =context.place, radius: =values.radius, ms: =values.fall }
          after: { fall: syncing }
        # A client predicts nothing after a timer. This lets it show the blast at once, and not a round trip later.
        syncing:
          invoke: { src: waitNetSync, input: { wait: server }, onDone: landing }
        landing:
          entry:
            type: addCue
            params: { tag: GameplayCue.Crater, parameters: { location: =context.place, radius: =values.radius } }
          invoke:
            src: waitOverlap
            input: { at: =context.place, radius: =values.radius, filter: *foes }
            onDone:
              target: burning
              actions:
                type: applyEffect
                params: { effect: damage, to: =event.output.data, setByCaller: { amount: =values.damage } }
          after: { 0: burning } # Nobody was there.
        burning:
          invoke:
            src: applyAura
            input: { effect: burn, at: =context.place, radius: =values.radius, filter: *foes }
          after: { fire: out }
        out: { type: final }

  # An aim that the chart confirms, when the key comes up.
  - id: frost
    meta:
      name: Frost
      description: Hold to aim a cone. Deals {damage} damage, and stuns for {seconds} s.
      prompt: Let go to freeze them
    tags: [Ability.Attack]
    activationBlockedTags: *helpless
    activationGroup: exclusiveReplaceable
    values: { damage: 15, range: 6, angle: 70, seconds: 2 }
    cost: { mana: 20 }
    cooldown: 4000
    machine:
      initial: holding
      states:
        holding:
          invoke:
            - id: aim
              src: waitTargetData
              input:
                # The dead may be aimed at, or one who dies while the aim travels would have the server refuse it all.
                targeter: { type: cone, range: =values.range, angle: =values.angle, filter: { relation: enemy } }
                confirmation: custom
            - id: release
              src: waitInputRelease
              onDone: { actions: { type: confirmTaskByInstanceName, params: { name: aim } } }
            - { id: escape, src: waitCancel, onDone: { actions: cancel } }
          on:
            target.cancelled: { actions: cancel }
            target.valid:
              target: released
              actions:
                - commit
                - type: executeCue
                  params: { tag: GameplayCue.Frost, parameters: { range: =values.range, angle: =values.angle } }
                - type: applyEffect
                  params:
                    effect: [damage, stun]
                    to: =event.data
                    setByCaller: { amount: =values.damage, ms: =1000 * values.seconds }
        released: { type: final }

  # One aim that is confirmed several times, and paid for with the first.
  - id: storm
    meta:
      name: Storm
      description: Calls down {strikes} strikes, one a click, for {damage} damage each.
      prompt: Click to strike
    tags: [Ability.Attack]
    activationBlockedTags: *helpless
    activationGroup: exclusiveReplaceable
    values: { damage: 25, range: 12, radius: 1.5, strikes: 3 }
    cost: { mana: 35 }
    cooldown: 7000
    machine:
      context: { struck: 0 }
      initial: aiming
      states:
        aiming:
          invoke:
            - id: aim
              src: waitTargetData
              input:
                targeter:
                  { type: groundTrace, range: =values.range, radius: =values.radius, filter: { relation: enemy } }
                confirmation: customMulti
              onDone: spent
            - { id: click, src: waitConfirm, input: { repeat: true } }
            - { id: escape, src: waitCancel, onDone: { actions: cancel } }
          on:
            input.confirmed:
              actions:
                type: confirmTaskByInstanceName
                params: { name: aim, endTask: =context.struck + 1 >= values.strikes }
            target.valid:
              actions:
                - { if: context.struck == 0, then: commit }
                - type: executeCue
                  params:
                    tag: GameplayCue.Lightning
                    parameters: { location: =positionOf(event.data), radius: =values.radius }
                - type: applyEffect
                  params: { effect: damage, to: =event.data, setByCaller: { amount: =values.damage } }
                - { type: assign, params: { struck: =context.struck + 1 } }
        spent: { type: final }

  # A shield, and a recast.
  - id: ward
    meta:
      name: Ward
      description: >-
        Ends stuns and burns, and absorbs {shield} damage for {seconds} s.
        Press again to shatter it, for {damage} damage within {radius} m.
      prompt: Press again to shatter the ward
    tags: [Ability.Defence]
    activationBlockedTags: [State.Dead]
    values: { shield: 40, seconds: 4, damage: 30, radius: 3.5 }
    cost: { mana: 25 }
    cooldown: 9000
    machine:
      initial: shielding
      states:
        shielding:
          entry: commit
          invoke:
            - { id: shield, src: hold, input: { effect: warded, setByCaller: { amount: =values.shield } } }
            - { id: broken, src: waitEffectRemoved, input: { query: { effect: warded } }, onDone: over }
            - { id: recast, src: waitInputPress, input: { timeout: =1000 * values.seconds }, onDone: shattering }
          on: { input.timedOut: over }
        shattering:
          entry: { type: executeCue, params: { tag: GameplayCue.Shatter, parameters: { radius: =values.radius } } }
          invoke:
            src: waitTargetData
            input: { targeter: { type: radius, radius: =values.radius, filter: *foes }, produceOnServer: true }
          on:
            target.cancelled: { actions: cancel }
            target.valid:
              target: over
              actions:
                type: applyEffect
                params: { effect: damage, to: =event.data, setByCaller: { amount: =values.damage } }
        over: { type: final }

  # Charges, and a predicted change to an attribute. What is over at once needs no chart.
  - id: dash
    meta: { name: Dash, description: 'A burst of speed the way you walk, or else the way you aim.' }
    tags: [Ability.Movement]
    activationBlockedTags: *helpless
    charges: { max: 2, recharge: 3000 }
    activate: [commit, { type: applyEffect, params: { effect: dashing } }]

effects:
  - id: warded
    meta: { name: Ward }
    duration: infinite
    absorb: { attribute: health, amount: caller.amount, query: { tags: [Damage] } }
    removeEffects: [{ tags: [Ailment] }]
    immunities: [{ tags: [Ailment] }]
    cues: [GameplayCue.Warded]

  - id: dashing
    duration: 200
    stacking: { by: target, limit: 1 }
    modifiers: [{ attribute: speed, op: multiplyCompound, magnitude: 4 }]
    grantedTags: [State.Dashing]
    cues: [GameplayCue.Dashing]

  - id: focus
    duration: infinite
    period: 1000
    modifiers: [{ attribute: mana, op: add, magnitude: 7 }]

  # The bots stand still without it.
  - { id: fighting, duration: infinite, grantedTags: [State.Fighting] }

  # After each wave.
  - id: respite
    modifiers: [{ attribute: health, op: add, magnitude: 25 }]
    cues: [GameplayCue.Revive]

  - id: newGame
    removeEffects: [{ effect: dead }, { effect: fighting }]
    modifiers:
      - { attribute: health, op: override, magnitude: target.maxHealth }
      - { attribute: mana, op: override, magnitude: target.maxMana }
      - { attribute: score, op: override, magnitude: 0 }
      - { attribute: wave, op: override, magnitude: 0 }
