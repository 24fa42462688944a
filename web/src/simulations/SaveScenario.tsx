import { Save } from "lucide-react";
import { useState, type ComponentProps } from "react";
import { api, unwrap } from "../api/client";
import { NameDialog } from "../library/NameDialog";
import { href } from "../shell/route";
import { Button } from "../ui/Button";
import { toast } from "../ui/toasts";

interface SaveScenarioProps extends Pick<ComponentProps<typeof Button>, "variant"> {
  /** The simulation's id. */
  id: string;
}

/** Puts a finished simulation's scenario in the library, with its seed and its inputs. */
export function SaveScenario({ id, variant }: SaveScenarioProps) {
  const [naming, setNaming] = useState(false);

  async function save(scenario: string) {
    const { warnings } = await unwrap(
      api.POST("/v1/simulations/{id}/scenario", {
        params: { path: { id } },
        body: { id: scenario },
      }),
    );
    toast(
      <>
        Saved as the scenario <a href={href("scenarios", scenario)}>{scenario}</a>.{" "}
        {warnings.map(({ detail }) => detail).join(" ")}
      </>,
      warnings.length > 0 ? "warning" : "good",
    );
  }

  return (
    <>
      <Button variant={variant} icon={Save} onClick={() => setNaming(true)}>
        Save as scenario
      </Button>
      {naming && (
        <NameDialog
          title="Save as a scenario"
          action="Save"
          initial="recorded_fight"
          onSubmit={save}
          onClose={() => setNaming(false)}
        />
      )}
    </>
  );
}
