// What version 1 of the two formats can hold. Later releases add nothing here.
const words = (text: string): string[] => text.trim().split(/\s+/);

/** The tasks that a save can catch running. */
export const waitingTasks = words(`
  moveToLocation playMontageAndWait repeat waitAbilityActivate waitAbilityCommit waitAbilityEnd waitAttributeChange
  waitAttributeChangeRatioThreshold waitAttributeChangeThreshold waitCancel waitConfirm waitConfirmCancel waitDelay
  waitEffectApplied waitEffectBlockedByImmunity waitEffectRemoved waitEffectStackChange waitGameplayEvent
  waitGameplayTagAdded waitGameplayTagCountChanged waitGameplayTagQuery waitGameplayTagRemoved waitInputPress
  waitInputRelease waitNetSync waitOverlap waitTargetData`);

/** In any world that can be saved, these finish as they start. */
export const immediateTasks = ['spawnActor', 'waitServerConfirm'];

export const targeters = words('actorPlacement cone groundTrace lineTrace radius');

export const references = words(
  'activation actor asc avatar data definition owner sourceObject stoppedActor targeter world',
);

/** By the path of their record in a save. */
export const optionalFields = {
  '': words('destroyed departed'),
  destroyed: ['looseTags'],
  ascs: words(`
    looseTags owner avatar cues abilitySets tagRelationships tagResponses blockedTags blockedInputs inhibited
    boundInputs inputTags montage readBySpecs`),
  'ascs.tagResponses': words('opposingTag opposingEffect'),
  'ascs.boundInputs': words('confirm cancel'),
  'ascs.cues': ['waiting'],
  'ascs.specs': words('inputId dynamicTags sourceObject setByCaller grantedBy inputPressed removeOnEnd kept'),
  'ascs.specs.kept': ['history'],
  'ascs.effects': words(`
    inhibited magnitudes time period cues source sourceTags sourceValues lastSourceValues targetValues setByCaller
    tags grantedTags cueParameters`),
  'ascs.activations': words(`
    event uncancellable blocks blocksWithdrawn triedCommit hit camera effects cues namesToEnd namesToCancel spawned
    chart children timers`),
  'ascs.activations.chart': words('history children'),
  'ascs.activations.timers': words('source target id'),
  'ascs.activations.children': words('parent src systemId syncSnapshot chart task'),
  'ascs.activations.children.task': words('state timers'),
};

/** By what they are made on. */
export const recordedCalls = {
  world: words('createAsc tick random destroy'),
  actor: ['send'],
  asc: words(`
    initAbilityActorInfo destroy giveAbility giveAbilityAndActivateOnce updateAbility clearAbility clearAllAbilities
    clearAllAbilitiesWithInputId setRemoveAbilityOnEnd giveAbilitySet clearAbilitySet tryActivateAbility
    tryActivateAbilitiesByTag cancelAbility cancelAbilities endAbility adjustCooldown blockAbilitiesWithTags
    unblockAbilitiesWithTags blockAbilityByInputId unblockAbilityByInputId setUserAbilityActivationInhibited
    setTagRelationships sendGameplayEvent triggerAbilityFromGameplayEvent pressInput releaseInput pressInputTag
    releaseInputTag confirmInput cancelInput bindInput addTag removeTag setBaseAttribute applyEffect makeEffectSpec
    removeEffect removeEffects updateEffect executeCue addCue removeCue`),
  activation: words(`
    commit commitCost commitCooldown end endLocally cancel setCanBeCancelled setShouldBlockOtherAbilities
    changeActivationGroup setCameraMode applyEffectToOwner applyEffectToTarget makeEffectSpec executeCue addCue
    removeCue confirmTaskByInstanceName cancelTaskByInstanceName endTaskByInstanceName`),
};
