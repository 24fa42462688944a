import { toPointer, type Path } from "../../api/json";

/** Goes to the form's field for a place, or else for the nearest place around it. */
export function focusField(form: HTMLElement, path: Path): void {
  const row = form.querySelector(`[data-pointer="${CSS.escape(toPointer(path))}"]`);
  if (!row && path.length > 0) return focusField(form, path.slice(0, -1));
  row?.scrollIntoView({ block: "nearest" });
  row?.querySelector<HTMLElement>("input, select, textarea")?.focus();
}
