import { oncePer } from "../../files/entry.ts";
import type { Json } from "../../yaml/data.ts";
import type { YamlNode } from "../../yaml/node.ts";
import type { DeploymentModel } from "../model.ts";
import { HIDDEN } from "../protocol/secret.ts";
import { placeKey } from "../secrets.ts";
import { expansionOf, jsonScalar, plainData } from "../settings/expanded.ts";

const literalPlaces = oncePer((model: DeploymentModel) => new Set(model.literalSecrets.map(placeKey)));

export function isLiteralSecret(model: DeploymentModel, node: YamlNode): boolean {
  return model.literalSecrets.length > 0 && node.kind === "scalar" && literalPlaces(model).has(placeKey(node));
}

/** A value as it may be shown: secrets hidden always, variables masked unless revealed. */
export function shownValue(model: DeploymentModel, node: YamlNode, revealEnv = false): Json {
  return plainData(node, (scalar) => {
    if (isLiteralSecret(model, scalar)) return HIDDEN;
    return (revealEnv ? undefined : expansionOf(scalar)?.masked) ?? jsonScalar(scalar);
  });
}
