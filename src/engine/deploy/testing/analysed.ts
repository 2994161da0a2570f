import { checkMarked, readMarked } from "../../testing/marked.ts";
import { analyseDeployment, type AnalysisOptions } from "../analyse.ts";

type Variables = Record<string, string>;

/** The layers of a fixture are main.yaml and every file named layer*.yaml. */
const layersOf = (paths: string[]) => paths.filter((path) => /(^|\/)(main|layer\w*)\.yaml$/.test(path));

const optionsOf = (variables: Variables, unsetVariables: AnalysisOptions["unsetVariables"]) => ({
  environment: new Map(Object.entries(variables)),
  unsetVariables,
});

export function check(fixture: string, variables: Variables = {}, unset: "error" | "need" = "error") {
  checkMarked(
    fixture,
    (tree, paths) => analyseDeployment(tree, layersOf(paths), optionsOf(variables, unset)).diagnostics,
  );
}

export function analysed(fixture: string, variables: Variables = {}, unset: "error" | "need" = "error") {
  const { tree, paths } = readMarked(fixture);
  const { model, diagnostics, files } = analyseDeployment(tree, layersOf(paths), optionsOf(variables, unset));
  return { tree, model: model!, diagnostics, files };
}
