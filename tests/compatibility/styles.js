/** The features that a stylesheet uses, by their names in MDN's data. */

import { parse, walk } from "css-tree";

/** Functions are filed under the type of value that they make. */
const TYPES = ["", "color.", "image.", "gradient.", "easing-function.", "basic-shape."];
const CONTAINER_UNITS = "container_query_length_units";

export function styleFeatures(text) {
  const found = [];
  const prefixed = new Set();
  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Declaration") prefixed.add(`${node.loc.start.line} ${node.property}`);
    const line = node.loc?.start.line;
    // A property may follow its own prefixed form, on the same line.
    if (prefixed.has(`${line} -webkit-${(this.declaration ?? node).property}`)) return;
    found.push(...featuresOf(node, this).map((id) => ({ id: `css.${id}`, line })));
  });
  return found;
}

function featuresOf(node, { declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return [`at-rules.${node.name}`, ...(rule ? ["selectors.nesting"] : [])];
    case "Feature":
      return [`at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["at-rules.media.range_syntax"];
    case "NestingSelector":
      return ["selectors.nesting"];
    case "Block": // The parser leaves a nested rule unread unless it starts with `&`.
      return node.children.some(({ type }) => type === "Raw") ? ["selectors.nesting"] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`selectors.${node.name}`];
    case "Declaration":
      return [`properties.${node.property}`];
    case "Identifier":
      return declaration ? [`properties.${declaration.property}.${node.name}`] : [];
    case "Function":
      return TYPES.map((type) => `types.${type}${node.name}`);
    case "Dimension":
      return [`types.length.${node.unit.startsWith("cq") ? CONTAINER_UNITS : node.unit}`];
    default:
      return [];
  }
}
