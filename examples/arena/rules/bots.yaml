# yaml-language-server: $schema=../../../schema/definitions.schema.json
# The bots. Each kind is an ability set. A bot asks for its attack whenever it is near, and these rules say when it comes.
abilitySets:
  - { id: brute, abilities: [{ ability: slam }], effects: [{ effect: bruteBuild }] }
  - { id: wisp, abilities: [{ ability: spark }], effects: [{ effect: wispBuild }] }
  - { id: shaman, abilities: [{ ability: hex }, { ability: drums }], effects: [{ effect: shamanBuild }] }

effects:
  - id: bruteBuild
    duration: infinite
    modifiers:
      - { attribute: speed, op: multiplyCompound, magnitude: 0.55 }
      - { attribute: bounty, op: add, magnitude: 100 }
  - id: wispBuild
    duration: infinite
    modifiers:
      - { attribute: maxHealth, op: multiplyCompound, magnitude: 0.36 }
      - { attribute: speed, op: multiplyCompound, magnitude: 0.7 }
      - { attribute: bounty, op: add, magnitude: 150 }
  - id: shamanBuild
    duration: infinite
    modifiers:
      - { attribute: maxHealth, op: multiplyCompound, magnitude: 0.6 }
      - { attribute: speed, op: multiplyCompound, magnitude: 0.45 }
      - { attribute: bounty, op: add, magnitude: 200 }
  # Every bot has this, with its wave as the level.
  - id: veteran
    duration: infinite
    modifiers:
      - { attribute: maxHealth, op: multiplyCompound, magnitude: 1 + (level - 1) / 10 }
      - { attribute: bounty, op: multiplyCompound, magnitude: level }
  - id: roused
    duration: infinite
    stacking: { by: target, limit: 1 }
    modifiers: [{ attribute: speed, op: multiplyCompound, magnitude: 1.4 }]
    cues: [GameplayCue.Roused]

projectiles:
  - id: sparkShot
    speed: 9
    radius: 0.25
    range: 14
    filter: &foes { relation: enemy, ignore: [State.Dead] }
    effects: [damage]

abilities:
  - id: slam
    meta: { name: Slam, description: 'Marks the ground, then deals about {damage} damage and stuns.' }
    tags: [Ability.Attack]
    activationBlockedTags: &helpless [State.Dead, State.Stunned]
    activationOwnedTags: [State.WindingUp]
    values: { damage: 14, range: 2.2, radius: 1.7, windUp: 900 }
    cooldown: 2600
    machine:
      initial: aiming
      states:
        aiming: &aiming
          invoke: { src: waitTargetData, input: { targeter: { type: groundTrace, range: =values.range } } }
          on:
            target.cancelled: { actions: cancel }
            target.valid:
              target: windingUp
              actions: [commit, { type: assign, params: { place: =positionOf(event.data) } }]
        # A blow looks for its victims when it lands, so it can be dodged. A stun interrupts it.
        windingUp: &windingUp
          entry:
            type: addCue
            params:
              tag: GameplayCue.Danger
              parameters: { location: =context.place, radius: =values.radius, ms: =values.windUp }
          after: { windUp: landing }
          exit: { type: removeCue, params: { tag: GameplayCue.Danger } }
        landing:
          entry: &thud
            type: executeCue
            params: { tag: GameplayCue.Slam, parameters: { location: =context.place, radius: =values.radius } }
          invoke:
            src: waitOverlap
            input: &marked { at: =context.place, radius: =values.radius, filter: *foes }
            onDone:
              target: over
              actions:
                type: applyEffect
                params:
                  effect: [damage, stun]
                  to: =event.output.data
                  setByCaller: { amount: =round(values.damage * (0.75 + random() / 2)), ms: 700 }
          after: { 0: over }
        over: { type: final }

  - id: hex
    meta: { name: Hex, description: 'Marks the ground, then sets whoever stands there on fire.' }
    tags: [Ability.Attack]
    activationBlockedTags: *helpless
    activationOwnedTags: [State.WindingUp]
    values: { range: 9, radius: 1.3, windUp: 1100 }
    cooldown: 3800
    machine:
      initial: aiming
      states:
        aiming: *aiming
        windingUp: *windingUp
        landing:
          entry: *thud
          invoke:
            src: waitOverlap
            input: *marked
            onDone: { target: over, actions: { type: applyEffect, params: { effect: burn, to: =event.output.data } } }
          after: { 0: over }
        over: { type: final }

  - id: spark
    meta: { name: Spark, description: 'A slow shot for about {damage} damage.' }
    tags: [Ability.Attack]
    activationBlockedTags: *helpless
    values: { damage: 8, range: 9 }
    cooldown: 1800
    machine:
      invoke: { src: waitTargetData, input: { targeter: { type: groundTrace, range: =values.range } } }
      on:
        target.cancelled: { actions: cancel }
        target.valid:
          actions:
            - commit
            - type: launchProjectile
              params:
                projectile: sparkShot
                to: =event.data
                setByCaller: { amount: =round(values.damage * (0.75 + random() / 2)) }
            - end

  # An aura that follows its caster.
  - id: drums
    meta: { name: Drums, description: 'Allies within {radius} m move faster.' }
    tags: [Ability.Passive]
    activationPolicy: onSpawn
    netExecution: serverOnly
    netSecurity: serverOnly
    values: { radius: 5 }
    machine:
      entry: { type: addCue, params: { tag: GameplayCue.Drums, parameters: { radius: =values.radius } } }
      invoke:
        src: applyAura
        input: { effect: roused, radius: =values.radius, linger: 500, filter: { relation: ally, ignore: [State.Dead] } }
