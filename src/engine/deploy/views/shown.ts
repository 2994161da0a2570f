import { oncePer } from "../../files/entry.ts";
import type { Json } from "../../yaml/data.ts";
import type { ScalarNode, YamlNode } from "../../yaml/node.ts";
import type { DeploymentModel } from "../model.ts";
import { HIDDEN } from "../protocol/secret.ts";
import { placeKey } from "../secrets.ts";
import { expansionOf, jsonScalar, plainData } from "../settings/expanded.ts";

const literalPlaces = oncePer((model: DeploymentModel) => new Set(model.literalSecrets.map(placeKey)));

export function isLiteralSecret(model: DeploymentModel, node: ScalarNode): boolean {
  return model.literalSecrets.length > 0 && literalPlaces(model).has(placeKey(node));
}

/** A value as it may be shown: secrets hidden always, variables masked unless revealed. */
export function shownValue(
  model: DeploymentModel,
  node: YamlNode,
  revealEnv: boolean | ((scalar: ScalarNode) => boolean) = false,
): Json {
  return plainData(node, (scalar) => {
    if (isLiteralSecret(model, scalar)) return HIDDEN;
    const revealed = typeof revealEnv === "boolean" ? revealEnv : revealEnv(scalar);
    return (revealed ? undefined : expansionOf(scalar)?.masked) ?? jsonScalar(scalar);
  });
}

/** A value as it was before expansion, with literal secrets hidden. */
export function writtenValue(model: DeploymentModel, node: YamlNode): Json {
  return plainData(node, (scalar) =>
    isLiteralSecret(model, scalar) ? HIDDEN : (expansionOf(scalar)?.written ?? jsonScalar(scalar)),
  );
}
