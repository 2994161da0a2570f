import { filesIn, STARTER } from "./starter.ts";

export interface Example {
  readonly id: string;
  readonly name: string;
  readonly about: string;
  /** The file to start on. */
  readonly open: string;
  readonly files: Readonly<Record<string, string>>;
}

const FIXTURES = import.meta.glob<string>("./**/*", {
  base: "/fixtures/examples",
  query: "?raw",
  import: "default",
  eager: true,
  exhaustive: true,
});

function ofStarter(wanted: RegExp): Record<string, string> {
  return Object.fromEntries(Object.entries(STARTER).filter(([path]) => wanted.test(path)));
}

export const EXAMPLES: readonly Example[] = [
  {
    id: "starter",
    name: "Support agent",
    about: "All four formats, working together.",
    open: "deploy.yaml",
    files: STARTER,
  },
  {
    id: "first",
    name: "A first deployment",
    about: "One model, one agent, and a comment on every step.",
    open: "deploy.yaml",
    files: filesIn(FIXTURES, "./first"),
  },
  {
    id: "layers",
    name: "Dev and prod layers",
    about: "One base, two stacks, and a secret store for each.",
    open: "base.yaml",
    files: filesIn(FIXTURES, "./layers"),
  },
  {
    id: "packages",
    name: "A package repository",
    about: "All nine kinds of component, and a core to install them into.",
    open: "repository/packages/voice_reply.yaml",
    files: ofStarter(/^(repository|agents)\//),
  },
  {
    id: "release",
    name: "A release",
    about: "A manifest, its canonical text and its identity.",
    open: ".a3s/asset.acl",
    files: ofStarter(/^\.a3s\//),
  },
  {
    id: "spec",
    name: "An agent spec",
    about: "Placeholders under a policy, and capabilities that need others.",
    open: "agent.yaml",
    files: filesIn(FIXTURES, "./spec"),
  },
  {
    id: "faults",
    name: "Find the faults",
    about: "Seven planted mistakes to mend. Start from Problems.",
    open: "deploy.yaml",
    files: filesIn(FIXTURES, "./faults"),
  },
];
