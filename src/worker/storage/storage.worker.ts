import { expose } from "comlink";
import { holdLifeline } from "../lifeline.ts";
import { browserDisk, browserTabs } from "./browser.ts";
import { createStorage } from "./in-turn.ts";

expose(createStorage({ disk: browserDisk, tabs: browserTabs(), now: Date.now }));
holdLifeline().catch(() => {});
