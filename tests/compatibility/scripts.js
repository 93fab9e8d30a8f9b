/**
 * The features that scripts use, by their names in MDN's data. Linters that go by names alone miss
 * `AbortSignal.timeout` and every method of an element, so this asks TypeScript what each name is.
 */

import ts from "typescript";

export function* scriptFeatures(paths) {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ".");
  const program = ts.createProgram(paths, options);
  const checker = program.getTypeChecker();
  const isBuiltIn = (symbol) =>
    symbol?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));

  /** A type's name, and the names of all that it inherits from. */
  function lineage(type) {
    if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
    const actual = checker.getApparentType(type.target ?? type);
    const name = actual.symbol?.name.replace(/^Readonly|Constructor$/, "");
    return [name, ...(actual.getBaseTypes() ?? []).flatMap(lineage)];
  }

  function featuresOf(node) {
    if (ts.isClassStaticBlockDeclaration(node)) {
      return ["javascript.classes.static.initialization_blocks"];
    }
    if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text)) {
      return ["javascript.regular_expressions.lookbehind_assertion"];
    }
    if (!ts.isIdentifier(node) || !isBuiltIn(checker.getSymbolAtLocation(node))) return [];
    const { parent, text } = node;
    if (!ts.isPropertyAccessExpression(parent) || parent.name !== node) {
      return [`api.${text}`, `api.Window.${text}`, `javascript.builtins.${text}`];
    }
    const owner = parent.expression;
    return [
      `api.${owner.getText()}.${text}_static`,
      ...lineage(checker.getTypeAtLocation(owner)).flatMap((name) => [
        `api.${name}.${text}`,
        `javascript.builtins.${name}.${text}`,
      ]),
    ];
  }

  function* visit(node, path, file) {
    for (const id of featuresOf(node)) {
      yield { id, path, line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1 };
    }
    const children = [];
    node.forEachChild((child) => void children.push(child));
    for (const child of children) yield* visit(child, path, file);
  }

  for (const path of paths) {
    const file = program.getSourceFile(path);
    yield* visit(file, path, file);
  }
}
