// How one export is shown in the API reference.
import ts from 'typescript';

const printer = ts.createPrinter({ removeComments: true });
const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
const print = (node: ts.Node): string => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
const typeParameters = (node: { typeParameters?: readonly ts.Node[] }): string =>
  node.typeParameters ? `<${node.typeParameters.map(print).join(', ')}>` : '';

function code(text: string): string {
  const short = oneLine(text)
    .replace(/\breadonly /g, '')
    .replace(/;( \}|$)/g, '$1')
    .replace(/\[ (.*?) \]/g, '[$1]');
  return short.includes('`') ? `\`\` ${short} \`\`` : `\`${short}\``;
}

export function docOf(node: ts.Node): string {
  const comment = ts.getJSDocCommentsAndTags(node).filter(ts.isJSDoc).at(-1)?.comment;
  return oneLine(ts.getTextOfJSDocComment(comment) ?? '').replace(/\{@link (\w+)\}/g, '`$1`');
}

const bullet = (signature: string, doc: string): string => `- ${code(signature)}${doc && ` — ${doc}`}`;

function signatureOf(name: string, node: ts.SignatureDeclaration): string {
  const parameters = node.parameters.map((parameter) => {
    const label = ts.isIdentifier(parameter.name) ? parameter.name.text : 'options';
    const optional = parameter.questionToken || parameter.initializer ? '?' : '';
    return `${parameter.dotDotDotToken ? '...' : ''}${label}${optional}${parameter.type ? `: ${print(parameter.type)}` : ''}`;
  });
  return `${name}${typeParameters(node)}(${parameters.join(', ')})${node.type ? `: ${print(node.type)}` : ''}`;
}

function describeClass(name: string, node: ts.ClassDeclaration): string[] {
  const members = [...node.members, ...node.members.filter(ts.isConstructorDeclaration).flatMap((c) => c.parameters)]
    .filter((member) => ts.isPropertyDeclaration(member) || ts.isParameterPropertyDeclaration(member, member.parent))
    .filter((member) => !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier));
  return [
    code(`class ${name} ${node.heritageClauses?.map(print).join(' ') ?? ''}`),
    members.map((member) => bullet(print(member).replace(/^override /, ''), docOf(member))).join('\n'),
  ];
}

function describeType(name: string, node: ts.InterfaceDeclaration | ts.TypeAliasDeclaration): string[] {
  const head = name + typeParameters(node);
  if (ts.isInterfaceDeclaration(node)) {
    const full = [head, ...(node.heritageClauses ?? []).map(print)].join(' ');
    return [full === name ? '' : code(full), node.members.map((each) => bullet(print(each), docOf(each))).join('\n')];
  }
  if (!ts.isUnionTypeNode(node.type) || !print(node.type).includes('{')) return [code(`${head} = ${print(node.type)}`)];
  const choices = node.type.types.map((choice) => {
    // The comment of a union's member stands before its bar, where the compiler attaches it to nothing.
    const before = node.getSourceFile().text.slice(0, choice.getStart());
    const comment = /\/\*\*((?:(?!\*\/)[^])*)\*\/\s*\|\s*$/.exec(before)?.[1] ?? '';
    return bullet(
      print(ts.isParenthesizedTypeNode(choice) ? choice.type : choice),
      oneLine(comment.replace(/^\s*\* /gm, '')),
    );
  });
  return [`${code(head)} is one of:`, choices.join('\n')];
}

const { NoTruncation, UseSingleQuotesForStringLiteralType, UseAliasDefinedOutsideCurrentScope } = ts.TypeFormatFlags;
const spelling = NoTruncation | UseSingleQuotesForStringLiteralType | UseAliasDefinedOutsideCurrentScope;

export const groups = ['Functions', 'Tasks', 'Targeters', 'Classes', 'Types'] as const;

interface Description {
  readonly group: (typeof groups)[number];
  readonly paragraphs: readonly string[];
  /** The syntax that the paragraphs show, whose types need a description too. */
  readonly shown: readonly (ts.Node | undefined)[];
}

/** A task or a targeter is shown by its fields, since the names of its type arguments mean nothing outside its file. */
function describeValue(checker: ts.TypeChecker, name: string, node: ts.VariableDeclaration): Description {
  const spell = (type: ts.Type): string => checker.typeToString(type, undefined, spelling);
  const typeOf = (symbol: ts.Symbol | undefined): ts.Type => checker.getTypeOfSymbol(symbol!).getNonNullableType();
  const shown: (ts.Node | undefined)[] = [];

  const fieldsOf = (owner: ts.Type): { name: string; text: string; doc: string }[] =>
    owner.getProperties().map((field) => {
      const declaration = field.declarations
        ?.filter(ts.isPropertySignature)
        .find(({ type }) => print(type!) !== 'undefined');
      const written = declaration?.type;
      const plain =
        written && !ts.isTypeOperatorNode(written) && !checker.getTypeFromTypeNode(written).isTypeParameter();
      if (plain) shown.push(written);
      const optional = field.flags & ts.SymbolFlags.Optional ? '?' : '';
      const text = `${field.name}${optional}: ${plain ? print(written) : spell(typeOf(field))}`;
      return { name: field.name, text, doc: declaration ? docOf(declaration) : '' };
    });
  const list = (fields: ReturnType<typeof fieldsOf>): string =>
    fields.map(({ text, doc }) => bullet(text, doc)).join('\n');
  const choicesOf = (type: ts.Type): ts.Type[] =>
    (type.isUnion() ? type.types : [type]).filter(
      (each) => each.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection),
    );
  const shape = (fields: ReturnType<typeof fieldsOf>): string =>
    code(`{ ${fields.map(({ text }) => text).join('; ')} }`);

  const type = checker.getTypeAtLocation(node);
  if (type.aliasSymbol?.name === 'TargeterFactory')
    return { group: 'Targeters', paragraphs: [list(fieldsOf(type.aliasTypeArguments![0]!))], shown };
  if (!type.getProperty('sends')) return { group: 'Functions', paragraphs: [code(`${name}: ${spell(type)}`)], shown };

  const start = typeOf(type.getProperty('getInitialSnapshot')).getCallSignatures()[0]!;
  const input = fieldsOf(typeOf(start.parameters[1])).filter((field) => field.name !== 'name');
  const outputs = choicesOf(typeOf(start.getReturnType().getProperty('output'))).map((each) => shape(fieldsOf(each)));
  const events = choicesOf(typeOf(type.getProperty('sends'))).map((event) => {
    const fields = fieldsOf(event).filter((field) => field.name !== 'type' && field.name !== 'name');
    const rest =
      fields.length === 0 ? '' : outputs.includes(shape(fields)) ? ' with the same fields' : ` with ${shape(fields)}`;
    return code(spell(typeOf(event.getProperty('type'))).slice(1, -1)) + rest;
  });
  const results = [
    outputs.length > 0 ? `Output: ${outputs.join(' or ')}.` : '',
    events.length > 0 ? `Sends ${events.sort().join('; ')}.` : '',
  ];
  return { group: 'Tasks', paragraphs: [list(input), results.join(' ')], shown };
}

/** Past this length a signature is generic plumbing, which says less than its doc comment does. */
const LONGEST_SIGNATURE = 600;

/** Whether a type is worked out from others, so that its syntax tells a reader nothing. */
const isComputed = (type: ts.TypeNode): boolean =>
  ts.isConditionalTypeNode(type) || (ts.isIndexedAccessTypeNode(type) && ts.isMappedTypeNode(type.objectType));

export function describe(checker: ts.TypeChecker, name: string, symbol: ts.Symbol): Description {
  const node = symbol.declarations![0]!;
  if (ts.isVariableDeclaration(node)) return describeValue(checker, name, node);
  if (ts.isClassDeclaration(node)) return { group: 'Classes', paragraphs: describeClass(name, node), shown: [] };
  if (ts.isTypeAliasDeclaration(node) && isComputed(node.type)) return { group: 'Types', paragraphs: [], shown: [] };
  if (ts.isTypeAliasDeclaration(node) && ts.isIndexedAccessTypeNode(node.type)) {
    const spelt = checker.typeToString(
      checker.getTypeAtLocation(node),
      undefined,
      spelling | ts.TypeFormatFlags.InTypeAlias,
    );
    return { group: 'Types', paragraphs: [code(`${name} = ${spelt}`)], shown: [] };
  }
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node))
    return { group: 'Types', paragraphs: describeType(name, node), shown: [node] };
  if (!ts.isFunctionDeclaration(node)) throw new Error(`The reference cannot describe an export like "${name}".`);
  const all = symbol.declarations!.filter(ts.isFunctionDeclaration);
  const forms = all.length > 1 ? all.filter(({ body }) => !body) : all;
  if (signatureOf(name, node).length > LONGEST_SIGNATURE) {
    const parameters = node.parameters.map((each) => (ts.isIdentifier(each.name) ? each.name.text : 'options'));
    return { group: 'Functions', paragraphs: [code(`${name}(${parameters.join(', ')})`)], shown: [] };
  }
  return {
    group: 'Functions',
    paragraphs: forms.map((form) => code(signatureOf(name, form))),
    shown: forms.flatMap((form) => [...(form.typeParameters ?? []), ...form.parameters.map((p) => p.type), form.type]),
  };
}
