import {
  Bot,
  Box,
  BrainCircuit,
  CircleHelp,
  CircleStop,
  Code,
  Database,
  FolderOpen,
  KeyRound,
  Plug,
  Puzzle,
  Radio,
  Share2,
  Shield,
  Wrench,
  Zap,
} from "lucide-react";
import type { Look } from "../files/FileIcon.tsx";

const look = (icon: Look["icon"], token: string): Look => ({ icon, colour: `var(--${token})` });

const LOOKS = new Map([
  ["agent", look(Bot, "accent")],
  ["inference", look(BrainCircuit, "violet")],
  ["tool", look(Wrench, "orange")],
  ["script", look(Code, "teal")],
  ["secret", look(KeyRound, "warning")],
  ["workspace", look(FolderOpen, "success")],
  ["sandbox", look(Shield, "success")],
  ["checkpoint", look(Database, "pink")],
  ["memory", look(Database, "pink")],
  ["event", look(Radio, "pink")],
  ["delegation", look(Share2, "accent")],
  ["external", look(Plug, "muted")],
  ["missing", look(CircleHelp, "error")],
  ["end", look(CircleStop, "muted")],
  ["capability", look(Puzzle, "violet")],
  ["eager", look(Zap, "orange")],
]);

export function lookOf(category: string): Look {
  return LOOKS.get(category) ?? look(Box, "muted");
}
