// The core, lowest first. A folder imports only from its own row and the rows above it, types included.
const core = [
  ['validation'],
  ['tags'],
  ['kernel'],
  ['api'],
  ['machines'],
  ['machines/xstate'],
  ['effects/attributes', 'effects/definition', 'effects/hits', 'effects'],
  ['spatial'],
  ['asc/state'],
  ['asc/checks'],
  ['asc/activation'],
  ['asc/grants'],
  ['asc/input', 'asc/actors', 'asc/authoring'],
  ['asc'],
  ['tasks', 'tasks/library', 'tasks/targeting', 'tasks/claims'],
  ['world', 'world/save', 'world/patch', 'world/fork', 'world/serving', 'world/replay'],
  ['projectiles'],
  ['data/formulas'],
  ['data/reading'],
  ['data/values'],
  ['data/actions'],
  ['data/definitions'],
  ['data'],
];
/** The entry points above the core, each with the others that it may use. */
const entries = { net: [], unreal: [], testing: ['net'], inspect: ['testing'], cli: ['unreal', 'inspect', 'testing'] };
/** Applying, executing, stacking and removing an effect really do call each other: one effect sets off the next. */
const effectsCircle =
  '^src/effects/(apply-effect|execute-effect|stacking|remove-effect|switch-effect|effect-timing)\\.ts$';

const filesIn = (folders) => `^src/(${folders.join('|')})/[^/]+$`;
const filesUnder = (folders) => `^src/(${folders.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const inCore = filesIn(core.flat());
const runTime = { dependencyTypesNot: ['type-only'] };

module.exports = {
  forbidden: [
    ...core.map((row, index) =>
      forbid(
        `${row[0]}-layer`,
        { path: filesIn(row) },
        { path: '^src/', pathNot: filesIn(core.slice(0, index + 1).flat()) },
      ),
    ),
    ...Object.entries(entries).map(([name, others]) =>
      forbid(
        `${name}-layer`,
        { path: filesUnder([name]) },
        { path: '^src/', pathNot: [inCore, filesUnder([name, ...others])] },
      ),
    ),
    forbid('folder-has-no-row', { path: '^src/.+/', pathNot: [inCore, filesUnder(Object.keys(entries))] }, {}),
    forbid('index-is-core', { path: '^src/index\\.ts$' }, { pathNot: inCore }),
    forbid('core-needs-only-xstate', { path: inCore }, { pathNot: ['^src/', 'node_modules/(xstate|flatbush|jsep)/'] }),
    forbid(
      'plain-data-has-no-xstate',
      { path: filesUnder(['validation', 'tags', 'kernel', 'effects', 'spatial']) },
      { pathNot: ['^src/', 'node_modules/flatbush/'] },
    ),
    forbid(
      'no-run-time-circle',
      { path: '^src/', pathNot: effectsCircle },
      { circular: true, ...runTime, viaOnly: runTime },
    ),
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.build.json' },
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'types', 'default'] },
  },
};
