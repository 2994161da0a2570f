import { expose } from "comlink";
import { holdLifeline } from "../lifeline.ts";
import { engine } from "./host.ts";

expose(engine);
holdLifeline().catch(() => {});
