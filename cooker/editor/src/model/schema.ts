// The fields of steps and objects, read from the file format's own schema, so that forms follow it as it grows.
import schema from "../../../../formats/schemas/cubs.schema.json";

interface Rule {
  $ref?: string;
  allOf?: Rule[];
  anyOf?: Rule[];
  oneOf?: Rule[];
  type?: string;
  description?: string;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Rule>;
}

export type FieldKind = "number" | "point" | "boolean" | "text" | "any";

export interface Field {
  key: string;
  kind: FieldKind;
  help: string;
}

const definitions = schema.$defs as unknown as Record<string, Rule>;
const nameOf = (reference: string): string => reference.slice("#/$defs/".length);

function kindOf(rule: Rule): FieldKind {
  if (rule.$ref !== undefined) {
    return kindOf(definitions[nameOf(rule.$ref)]);
  }
  if (rule.type === "array") {
    return rule.minItems === 3 && rule.maxItems === 3 ? "point" : "any";
  }
  const kinds: Record<string, FieldKind> = { number: "number", integer: "number", boolean: "boolean", string: "text" };
  return kinds[rule.type ?? ""] ?? "any";
}

function gather(rule: Rule): Field[] {
  const own = Object.entries(rule.properties ?? {}).map(([key, each]) => ({
    key,
    kind: key === "comment" ? "text" : kindOf(each),
    help: each.description ?? "",
  }));
  const bases = [...(rule.allOf ?? []), ...(rule.$ref ? [definitions[nameOf(rule.$ref)]] : [])];
  return [...own, ...bases.flatMap(gather)];
}

export const STEP_KINDS = (definitions.step.oneOf ?? []).flatMap((each) => (each.$ref ? [nameOf(each.$ref)] : []));

/** Of a kind of step, or of "object", "comment", "side_marks" or "cub_marks". */
export function fieldsOf(name: string): Field[] {
  return gather(definitions[name]).filter(
    (field, index, all) => all.findIndex((each) => each.key === field.key) === index,
  );
}
