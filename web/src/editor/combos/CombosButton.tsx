import { Workflow } from "lucide-react";

import { listOf, textOf } from "../../api/json";
import { navigate } from "../../shell/route";
import { Button } from "../../ui/Button";
import { useKeys } from "../../ui/keys";
import type { Draft } from "../model/Draft";
import { NO_ROUTE, viewHref } from "./view";

interface OpenerProps {
  to: string;
  isOpen: boolean;
}

function Opener({ to, isOpen }: OpenerProps) {
  const run = () => navigate(to);
  useKeys("Editor", [{ keys: ["G"], label: "Show or hide the combo graph", run }]);
  return (
    <Button
      icon={Workflow}
      title="Show or hide the combo graph (G)"
      aria-pressed={isOpen}
      onClick={run}
    >
      Combo graph
    </Button>
  );
}

interface CombosButtonProps {
  draft: Draft;
  isOpen: boolean;
  /** Who casts the skill in its preview, where the person has chosen that. */
  caster: string | undefined;
}

/** A character's graph opens beside its first skill. */
export function CombosButton({ draft: { address, base }, isOpen, caster }: CombosButtonProps) {
  const { kind, id } = address;
  const first = kind === "characters" ? textOf(listOf(base?.value.skills)[0]) : undefined;
  const skill = kind === "skills" ? id : first;
  if (skill === undefined) return null;
  const view = { character: kind === "skills" ? caster : id, ...NO_ROUTE };
  return <Opener to={viewHref(skill, isOpen ? undefined : view)} isOpen={isOpen} />;
}
