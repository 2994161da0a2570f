import { Argument, type Command } from "commander";
import { nearestConfig } from "../../engine/config/config.ts";
import { readApplication } from "../../engine/deploy/catalog/application.ts";
import { JSON_SCHEMAS } from "../../engine/workspace/json-schemas.ts";
import { Disk } from "../disk.ts";

export function register(program: Command): void {
  program
    .command("schema")
    .description("print a JSON Schema for other editors, with the kinds of the nearest drydock.yaml")
    .addArgument(new Argument("<format>", "config is drydock.yaml").choices(Object.keys(JSON_SCHEMAS)))
    .addHelpText("after", "\nExample:\n  drydock schema deployment > deployment.schema.json")
    .action((format: keyof typeof JSON_SCHEMAS) => {
      const disk = new Disk();
      try {
        const { catalog } = readApplication(nearestConfig(disk.tree, disk.pathOf(".")));
        console.log(
          JSON.stringify(
            { $schema: "http://json-schema.org/draft-07/schema#", ...JSON_SCHEMAS[format](catalog) },
            null,
            2,
          ),
        );
      } catch (thrown) {
        console.error(disk.faultOf(thrown).message);
        process.exitCode = 1;
      }
    });
}
