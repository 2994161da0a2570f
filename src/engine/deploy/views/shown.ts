import { oncePer } from "../../collections/memo.ts";
import { secretScalars } from "../../schema/secrets.ts";
import type { Json } from "../../yaml/data.ts";
import type { ScalarNode, YamlNode } from "../../yaml/node.ts";
import { findKind } from "../catalog/catalog.ts";
import type { Component } from "../document/document.ts";
import { type DeploymentModel, settingsOf } from "../model.ts";
import { HIDDEN } from "../protocol/secret.ts";
import { placeKey } from "../secrets.ts";
import { expansionOf, jsonScalar, plainData } from "../settings/expanded.ts";

const literalPlaces = oncePer((model: DeploymentModel) => new Set(model.literalSecrets.map(placeKey)));

export function isLiteralSecret(model: DeploymentModel, node: ScalarNode): boolean {
  return model.literalSecrets.length > 0 && literalPlaces(model).has(placeKey(node));
}

/** Which of a component's settings may show their variables to people: none in a secret field. */
export function revealableIn(model: DeploymentModel, component: Component): (scalar: ScalarNode) => boolean {
  const secrets = new Set(secretScalars(settingsOf(model, component), findKind(model.catalog, component)?.settings));
  return (scalar) => !secrets.has(scalar);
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
