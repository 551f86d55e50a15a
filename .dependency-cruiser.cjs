// A folder imports only from the rows above it. Any may name the types World, Asc and Ability.
const core = ['validation', 'tags', 'machines', 'effects', 'asc', 'tasks', 'world'];
const entries = { net: [], unreal: [], testing: [], inspect: ['testing'], cli: ['unreal', 'inspect'] };
const publicTypes = '^src/(world/world-types|asc/asc-types|asc/ability-types)\\.ts$';

function layer(name, allowed) {
  const from = { path: `^src/${name}/` };
  const elsewhere = { path: '^src/', pathNot: [`^src/(${[name, ...allowed].join('|')})/`] };
  return [
    {
      name: `${name}-layer`,
      severity: 'error',
      from,
      to: { ...elsewhere, pathNot: [...elsewhere.pathNot, publicTypes] },
    },
    { name: `${name}-layer-values`, severity: 'error', from, to: { ...elsewhere, dependencyTypesNot: ['type-only'] } },
  ];
}

module.exports = {
  forbidden: [
    ...core.flatMap((name, row) => layer(name, core.slice(0, row))),
    ...Object.entries(entries).flatMap(([name, others]) => layer(name, [...core, ...others])),
    {
      name: 'index-is-core',
      severity: 'error',
      from: { path: '^src/index\\.ts$' },
      to: { pathNot: `^src/(${core.join('|')})/` },
    },
    {
      name: 'core-needs-only-xstate',
      severity: 'error',
      from: { path: `^src/(${core.join('|')})/` },
      to: { pathNot: ['^src/', 'node_modules/xstate/'] },
    },
    {
      name: 'plain-data-has-no-xstate',
      severity: 'error',
      from: { path: '^src/(validation|tags|effects)/' },
      to: { pathNot: '^src/' },
    },
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.build.json' },
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'types', 'default'] },
  },
};
