// How one export is shown in the API reference.
import ts from 'typescript';
import { code, inline, labelled, list, oneLine, type Item } from './api-reference-layout.js';

type Paragraph = string | Promise<string>;

const printer = ts.createPrinter({ removeComments: true });
const print = (node: ts.Node): string => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
const typeParameters = (node: { typeParameters?: readonly ts.Node[] }): string =>
  node.typeParameters ? `<${node.typeParameters.map(print).join(', ')}>` : '';

const commentOf = (node: ts.Node): ts.JSDoc | undefined => ts.getJSDocCommentsAndTags(node).filter(ts.isJSDoc).at(-1);

/** The prose of a doc comment, in its paragraphs. */
export function docOf(node: ts.Node): string {
  const paragraphs = (ts.getTextOfJSDocComment(commentOf(node)?.comment) ?? '').split(/\n\s*\n/);
  return paragraphs
    .map(oneLine)
    .join('\n\n')
    .replace(/\{@link (\w+)\}/g, '`$1`');
}

/** The code under a doc comment's `@example`, or ''. */
export function exampleOf(node: ts.Node): string {
  const tag = commentOf(node)?.tags?.find(({ tagName }) => tagName.text === 'example');
  return (ts.getTextOfJSDocComment(tag?.comment) ?? '').trim();
}

function signatureOf(name: string, node: ts.SignatureDeclaration): string {
  const parameters = node.parameters.map((parameter) => {
    const label = ts.isIdentifier(parameter.name) ? parameter.name.text : 'options';
    const optional = parameter.questionToken || parameter.initializer ? '?' : '';
    return `${parameter.dotDotDotToken ? '...' : ''}${label}${optional}${parameter.type ? `: ${print(parameter.type)}` : ''}`;
  });
  return `${name}${typeParameters(node)}(${parameters.join(', ')})${node.type ? `: ${print(node.type)}` : ''}`;
}

function describeClass(name: string, node: ts.ClassDeclaration): Paragraph[] {
  const members = [...node.members, ...node.members.filter(ts.isConstructorDeclaration).flatMap((c) => c.parameters)]
    .filter((member) => ts.isPropertyDeclaration(member) || ts.isParameterPropertyDeclaration(member, member.parent))
    .filter((member) => !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier));
  return [
    inline(`class ${name} ${node.heritageClauses?.map(print).join(' ') ?? ''}`),
    list(
      'member',
      members.map((member) => ({ text: print(member).replace(/^override /, ''), doc: docOf(member) })),
    ),
  ];
}

function describeType(name: string, node: ts.InterfaceDeclaration | ts.TypeAliasDeclaration): Paragraph[] {
  const head = name + typeParameters(node);
  if (ts.isInterfaceDeclaration(node)) {
    const full = [head, ...(node.heritageClauses ?? []).map(print)].join(' ');
    const members = node.members.map((each) => ({ text: print(each), doc: docOf(each) }));
    return [full === name ? '' : code('heading', full), list('member', members)];
  }
  if (!ts.isUnionTypeNode(node.type) || !print(node.type).includes('{'))
    return [code('alias', `${head} = ${print(node.type)}`)];
  const choices = node.type.types.map((choice) => {
    // The comment of a union's member stands before its bar, where the compiler attaches it to nothing.
    const before = node.getSourceFile().text.slice(0, choice.getStart());
    const comment = /\/\*\*((?:(?!\*\/)[^])*)\*\/\s*\|\s*$/.exec(before)?.[1] ?? '';
    return {
      text: print(ts.isParenthesizedTypeNode(choice) ? choice.type : choice),
      doc: comment.replace(/^\s*\* /gm, '').trim(),
    };
  });
  return [`${inline(head)} is one of:`, list('type', choices)];
}

const { NoTruncation, UseSingleQuotesForStringLiteralType, UseAliasDefinedOutsideCurrentScope } = ts.TypeFormatFlags;
const spelling = NoTruncation | UseSingleQuotesForStringLiteralType | UseAliasDefinedOutsideCurrentScope;

export const groups = ['Functions', 'Tasks', 'Targeters', 'Classes', 'Types'] as const;

interface Description {
  readonly group: (typeof groups)[number];
  readonly paragraphs: readonly Paragraph[];
  /** The syntax that the paragraphs show, whose types need a description too. */
  readonly shown: readonly (ts.Node | undefined)[];
}

/** A task or a targeter is shown by its fields, since the names of its type arguments mean nothing outside its file. */
function describeValue(checker: ts.TypeChecker, name: string, node: ts.VariableDeclaration): Description {
  const spell = (type: ts.Type): string => checker.typeToString(type, undefined, spelling);
  const typeOf = (symbol: ts.Symbol | undefined): ts.Type => checker.getTypeOfSymbol(symbol!).getNonNullableType();
  const shown: (ts.Node | undefined)[] = [];

  const fieldsOf = (owner: ts.Type): (Item & { name: string })[] =>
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
  const choicesOf = (type: ts.Type): ts.Type[] =>
    (type.isUnion() ? type.types : [type]).filter(
      (each) => each.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection),
    );
  const shape = (fields: readonly Item[]): string => `{ ${fields.map(({ text }) => text).join('; ')} }`;

  const type = checker.getTypeAtLocation(node);
  if (type.aliasSymbol?.name === 'TargeterFactory')
    return { group: 'Targeters', paragraphs: [list('member', fieldsOf(type.aliasTypeArguments![0]!))], shown };
  if (type.getCallSignatures().length > 0)
    return { group: 'Functions', paragraphs: [code('member', `${name}: ${spell(type)}`)], shown };
  // The type of other actor logic says less than its example does.
  if (!type.getProperty('sends')) return { group: 'Functions', paragraphs: [], shown };

  const start = typeOf(type.getProperty('getInitialSnapshot')).getCallSignatures()[0]!;
  const input = fieldsOf(typeOf(start.parameters[1])).filter((field) => field.name !== 'name');
  const outputs = choicesOf(typeOf(start.getReturnType().getProperty('output'))).map((each) => shape(fieldsOf(each)));
  const events = choicesOf(typeOf(type.getProperty('sends'))).map((event) => {
    const fields = fieldsOf(event).filter((field) => field.name !== 'type' && field.name !== 'name');
    const rest =
      fields.length === 0
        ? ''
        : outputs.includes(shape(fields))
          ? " with the output's fields"
          : ` with ${inline(shape(fields))}`;
    return inline(spell(typeOf(event.getProperty('type'))).slice(1, -1)) + rest;
  });
  const results = [
    outputs.length > 0 ? labelled('Output', 'type', outputs.join(' | ')) : '',
    events.length > 0 ? `Sends ${events.sort().join('; ')}.` : '',
  ];
  return { group: 'Tasks', paragraphs: [list('member', input), ...results], shown };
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
    return { group: 'Types', paragraphs: [code('alias', `${name} = ${spelt}`)], shown: [] };
  }
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node))
    return { group: 'Types', paragraphs: describeType(name, node), shown: [node] };
  if (!ts.isFunctionDeclaration(node)) throw new Error(`The reference cannot describe an export like "${name}".`);
  const all = symbol.declarations!.filter(ts.isFunctionDeclaration);
  const forms = all.length > 1 ? all.filter(({ body }) => !body) : all;
  if (signatureOf(name, node).length > LONGEST_SIGNATURE) {
    const parameters = node.parameters.map((each) => (ts.isIdentifier(each.name) ? each.name.text : 'options'));
    return { group: 'Functions', paragraphs: [inline(`${name}(${parameters.join(', ')})`)], shown: [] };
  }
  return {
    group: 'Functions',
    paragraphs: forms.map((form) => code('member', signatureOf(name, form))),
    shown: forms.flatMap((form) => [...(form.typeParameters ?? []), ...form.parameters.map((p) => p.type), form.type]),
  };
}
