/** The options of an import that concern a model's skeleton. */

import { X } from "lucide-react";
import { useId, type ComponentProps } from "react";

import type { ImportOptions } from "../api/library";
import { Button, IconButton } from "../ui/Button";
import { Field } from "../ui/Field";
import { Select } from "../ui/Select";

export interface BoneChoice {
  bones: string[];
  onChange: (bones: string[]) => void;
  /** Gives the dialog's other models the same bones. It is absent if they have them. */
  onShare: (() => void) | undefined;
}

/** This waits for the end of the typing, since every change sends the whole model. */
function Settled({
  onDone,
  ...rest
}: ComponentProps<"input"> & { onDone: (text: string) => void }) {
  return (
    <input
      {...rest}
      onBlur={({ target }) => onDone(target.value.trim())}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
    />
  );
}

function ChosenBones({ bones, onChange, onShare }: BoneChoice) {
  return (
    <div className="row wrap">
      {bones.map((bone) => (
        <span key={bone} className="chosen-bone">
          <span className="ellipsis" dir="auto">
            {bone}
          </span>
          <IconButton
            icon={X}
            label={`Remove ${bone}`}
            onClick={() => onChange(bones.filter((other) => other !== bone))}
          />
        </span>
      ))}
      {onShare && (
        <Button variant="quiet" onClick={onShare}>
          Bake these in every file
        </Button>
      )}
    </div>
  );
}

interface SkeletonFieldsProps {
  joints: string[];
  options: ImportOptions;
  choice: BoneChoice;
  onChange: (changed: ImportOptions) => void;
}

export function SkeletonFields({ joints, options, choice, onChange }: SkeletonFieldsProps) {
  const list = useId();
  const others = joints
    .filter((joint) => !choice.bones.includes(joint))
    .sort((a, b) => a.localeCompare(b));
  return (
    <>
      <div className="skeleton-options">
        <Field label="Bones to bake" help="Hitboxes and cues can follow these.">
          <Select
            value=""
            options={["", ...others]}
            textOf={(joint) => joint || "Add a bone…"}
            disabled={others.length === 0}
            onChange={(bone) => bone && choice.onChange([...choice.bones, bone])}
          />
        </Field>
        <Field label="Root joint" help="Its travel moves the character.">
          <Settled
            placeholder="Automatic"
            list={list}
            defaultValue={options.root}
            onDone={(text) => onChange({ root: text || undefined })}
          />
        </Field>
        <Field label="Scale">
          <Settled
            type="number"
            min={0}
            step="any"
            placeholder="1"
            onDone={(text) => onChange({ scale: text ? Number(text) : undefined })}
          />
        </Field>
      </div>
      <datalist id={list}>
        {joints.map((joint) => (
          <option key={joint} value={joint} />
        ))}
      </datalist>
      {choice.bones.length > 0 && <ChosenBones {...choice} />}
    </>
  );
}
