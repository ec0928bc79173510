import type { Tool as ListedTool } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { isReadOnly, type Tool } from "./tool.ts";

interface InputSchema {
  type: "object";
  properties: Record<string, z.core.JSONSchema.JSONSchema>;
  required?: string[];
  [keyword: string]: unknown;
}

/** A tool as `tools/list` shows it. */
export function listed(tool: Tool): ListedTool {
  const { name, description, alwaysLoad } = tool;
  return {
    name,
    description,
    inputSchema: inputSchemaOf(tool),
    annotations: { readOnlyHint: isReadOnly(tool) },
    ...(alwaysLoad && { _meta: { "anthropic/alwaysLoad": true } }),
  };
}

const schemas: WeakMap<Tool, InputSchema> = new WeakMap();

/** As short as it can be, since every agent pays for it in each conversation. */
export function inputSchemaOf(tool: Tool): InputSchema {
  let schema = schemas.get(tool);
  if (!schema) {
    const { properties = {}, required } = z.toJSONSchema(tool.input, { io: "input", override: dropNoise });
    schema = { type: "object", properties: properties as InputSchema["properties"], ...(required && { required }) };
    schemas.set(tool, schema);
  }
  return schema;
}

function dropNoise({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.minLength === 1) delete jsonSchema.minLength;
  if (jsonSchema.type === "object") {
    delete jsonSchema.propertyNames;
    delete jsonSchema.additionalProperties;
  }
}
