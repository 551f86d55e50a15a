# Each daze lasts half as long as the one before, and a fourth fails. The count is wiped 18 s after the last one ends.
effects:
  - id: dazed
    canApply: stacksOf(target, 'dazeCount') < 3
    duration: caller.duration / pow(2, stacksOf(target, 'dazeCount'))
    grantedTags: [State.Stunned.Dazed]
    blockAbilitiesWithTags: [Ability.Attack, Ability.Spell]
    cancelAbilitiesWithTags: [Ability.Channel]
    followOn: { applied: [dazeCount], expired: [dazeRecovery], removed: [dazeRecovery] }
  - { id: dazeCount, duration: infinite, stacking: { by: target } }
  - id: dazeRecovery
    duration: 18000
    removalRequirements: { require: [State.Stunned.Dazed] } # A new daze stops the recovery.
    followOn: { expired: [dazeReset] }
  - { id: dazeReset, removeEffects: [{ effect: dazeCount }] }

abilities:
  - id: daze
    meta: { name: Daze, description: 'Stuns for up to {seconds} s.' }
    tags: [Ability.Spell]
    values: { seconds: 4 }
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
            - type: applyEffect
              params: { effect: dazed, to: =event.data, setByCaller: { duration: =1000 * values.seconds } }
            - end
