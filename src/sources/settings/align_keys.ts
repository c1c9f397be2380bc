import { z } from "zod";
import { isObject } from "../../base/json.ts";
import { foldKey } from "../../text/fold_key.ts";
import { didYouMean } from "../../text/suggest.ts";

export type SettingPath = readonly PropertyKey[];

/**
 * Fits what a person wrote to a schema, before it is checked. Keys match in any letter case and word style, a
 * key with no value is unset, and a quoted number is a number. Unknown keys are reported and dropped.
 */
export function alignKeys(
  value: unknown,
  schema: z.core.$ZodType,
  onUnknown: (path: SettingPath, hint: string) => void,
  path: SettingPath = [],
): unknown {
  const shapes = alternatives(schema);
  const array = shapes.find((shape) => shape instanceof z.ZodArray);
  if (array && Array.isArray(value)) {
    return value.map((item, index) => alignKeys(item, array.element, onUnknown, [...path, index]));
  }
  const record = shapes.find((shape) => shape instanceof z.ZodRecord);
  if (record && isObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map((
        [key, item],
      ) => [key, alignKeys(item, record.valueType, onUnknown, [...path, key])]),
    );
  }
  const object = shapes.find((shape) => shape instanceof z.ZodObject);
  if (object && isObject(value)) {
    const known = Object.keys(object.shape);
    return Object.fromEntries(
      Object.entries(value).flatMap(([written, item]) => {
        const key = known.find((name) => foldKey(name) === foldKey(written));
        if (key === undefined) onUnknown([...path, written], didYouMean(written, known));
        if (key === undefined || item === null) return [];
        return [[key, alignKeys(item, object.shape[key], onUnknown, [...path, key])]];
      }),
    );
  }
  return typeof value === "string" ? alignScalar(value, shapes) : value;
}

function alignScalar(text: string, shapes: readonly z.core.$ZodType[]): unknown {
  const wantsNumber = shapes.some((shape) => shape instanceof z.ZodNumber);
  if (wantsNumber && text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  const choices = shapes.flatMap((shape) => shape instanceof z.ZodEnum ? shape.options : []);
  return choices.find((choice) => foldKey(String(choice)) === foldKey(text)) ?? text;
}

function alternatives(schema: z.core.$ZodType): z.core.$ZodType[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return alternatives(schema.unwrap());
  if (schema instanceof z.ZodPipe) return alternatives(schema.in);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(alternatives);
  return [schema];
}
