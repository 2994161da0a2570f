import { useEffect, useEffectEvent } from "react";
import { create } from "zustand";
import type { Focus } from "../../engine/deploy/views/focus.ts";
import type { Position } from "../../engine/text/lines.ts";
import type { Subject } from "../../engine/workspace/subject.ts";
import { ask, pauseInTyping } from "../session/engine.ts";
import { useSession } from "../session/session.ts";
import { useCursor } from "../state/cursor.ts";
import { deploymentOf } from "./stack.tsx";

const NOWHERE: Focus = {};

/** By each deployment's first layer, so that its views, and the stacks that share that layer, select together. */
const useFoci = create<ReadonlyMap<string, Focus>>(() => new Map());

let followedFile: string | undefined;

useSession.subscribe((session, earlier) => {
  if (session.generation === earlier.generation) return;
  useFoci.setState(new Map(), true);
  followedFile = undefined;
});

export function setFocus(deployment: string, focus: Focus): void {
  useFoci.setState((foci) => new Map(foci).set(deployment, focus), true);
}

/** What is selected in the subject's deployment. It follows the open file and the editor's cursor. */
export function useFocus(subject: Subject): [Focus, (focus: Focus) => void] {
  const { path: deployment, layers } = deploymentOf(subject);
  const focus = useFoci((foci) => foci.get(deployment) ?? NOWHERE);

  const follow = useEffectEvent(async (path: string, position?: Position): Promise<void> => {
    await pauseInTyping();
    if (position && useCursor.getState().at !== position) return;
    const asked = useFoci.getState().get(deployment);
    const found = await ask("deploymentFocus", { layers, path, position, opened: asked?.agent }, true);
    const isOvertaken = position ? useCursor.getState().at !== position : useFoci.getState().get(deployment) !== asked;
    // Opening a file changes the picture, but takes nothing from the selection that may have opened it.
    const saysNothing = !position && found?.agent === asked?.agent && (found?.id === undefined || asked?.id);
    if (found && !isOvertaken && !saysNothing) setFocus(deployment, found);
  });
  useEffect(() => {
    // Going from one view to another is no reason to leave the selection.
    if (followedFile !== subject.path) void follow(subject.path);
    followedFile = subject.path;
  }, [subject.path]);
  useEffect(() => useCursor.subscribe(({ at }, earlier) => at && at !== earlier.at && void follow(at.path, at)), []);

  return [focus, (next) => setFocus(deployment, next)];
}
