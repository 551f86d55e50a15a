# Three swings on one button. The cooldown waits for the last of them, or for the player to let the chance go by.
abilities:
  - id: tripleSwing
    meta: { name: Triple Swing, description: 'Swing up to {swings} times, for {damage} physical damage each.' }
    tags: [Ability.Spell]
    values: { damage: 30, swings: 3, window: 4000 }
    cooldown: 10000
    cooldownStarts: end
    machine:
      context: { swung: 0 }
      entry: commit
      initial: swinging
      states:
        swinging:
          entry: { type: assign, params: { swung: =context.swung + 1 } }
          invoke:
            src: waitTargetData
            input: { targeter: { type: radius, radius: 3, filter: { relation: enemy } }, produceOnServer: true }
            onDone: [{ guard: =context.swung < values.swings, target: waiting }, { target: over }]
          on:
            target.cancelled: { actions: cancel }
            target.valid:
              actions:
                type: applyEffect
                params: { effect: physicalDamage, to: =event.data, setByCaller: { amount: =values.damage } }
        waiting:
          # checkRequirements ignores a press while the ability is blocked, as it is by a stun.
          invoke: { src: waitInputPress, input: { timeout: =values.window, checkRequirements: true }, onDone: swinging }
          on: { input.timedOut: over }
        over: { type: final }
