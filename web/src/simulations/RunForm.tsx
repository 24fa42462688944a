import { Dices, Play } from "lucide-react";
import { useRef, useState } from "react";
import { PlayLive } from "../live/PlayLive";
import { Button, IconButton, ignoreHeldEnter } from "../ui/Button";
import { Field } from "../ui/Field";
import { useKeys } from "../ui/keys";
import { useValue } from "../ui/observable";
import { useGames } from "./games";
import { RunFailure } from "./RunFailure";
import { chosenScenario, useRun } from "./simulations";

const DRAWN_SEEDS = 1_000_000;

export function RunForm() {
  const games = useGames().data ?? [];
  const ids = games.flatMap(({ scenarios }) => scenarios.map(({ id }) => id));
  const chosen = useValue(chosenScenario);
  const scenario = ids.find((id) => id === chosen) ?? ids[0] ?? "";
  const [seed, setSeed] = useState("");
  const run = useRun();
  const form = useRef<HTMLFormElement>(null);

  function runWithNewSeed() {
    if (run.isPending) return;
    const drawn = Math.floor(Math.random() * DRAWN_SEEDS);
    setSeed(String(drawn));
    if (scenario) run.start({ scenario, seed: drawn });
  }
  useKeys("Simulations", [
    {
      keys: ["R"],
      label: "Run the chosen scenario",
      run: ({ repeat }) => repeat || form.current?.requestSubmit(),
    },
    {
      keys: ["Shift+R"],
      label: "Run it with a new seed",
      run: ({ repeat }) => repeat || runWithNewSeed(),
    },
  ]);

  return (
    <form
      ref={form}
      className="sidebar-form stack"
      aria-label="Run a scenario"
      onKeyDown={ignoreHeldEnter}
      onSubmit={(event) => {
        event.preventDefault();
        run.start({ scenario, seed: seed === "" ? undefined : Number(seed) });
      }}
    >
      <Field label="Scenario">
        <select
          required
          value={scenario}
          onChange={(event) => chosenScenario.set(event.target.value)}
        >
          {ids.length === 0 && <option value="">No scenarios</option>}
          {games.map(({ title, scenarios }) => (
            <optgroup key={title} label={title}>
              {scenarios.map(({ id }) => (
                <option key={id} value={id}>
                  {id}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
      </Field>
      <div className="row">
        <input
          className="grow"
          type="number"
          min={0}
          max={Number.MAX_SAFE_INTEGER}
          aria-label="Seed"
          placeholder="Seed"
          title="Without a seed, the scenario's own is used."
          value={seed}
          onChange={(event) => setSeed(event.target.value)}
        />
        <IconButton
          icon={Dices}
          label="Run with a new seed"
          shortcut="Shift+R"
          once
          disabled={!scenario}
          onClick={runWithNewSeed}
        />
        <Button
          type="submit"
          variant="primary"
          icon={Play}
          once
          disabled={!scenario || run.isPending}
        >
          Run
        </Button>
      </div>
      <PlayLive scenario={scenario || undefined} />
      <RunFailure run={run} />
    </form>
  );
}
