import { Dialog } from "../ui/Dialog";
import { keyGroups, type Binding } from "../ui/keys";

const MOD = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";
const ARROWS: Record<string, string> = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

const display = (key: string) =>
  key.replace("Mod", MOD).replace(/Arrow(\w+)/, (name, way: string) => ARROWS[way] ?? name);

export function KeysDialog({ onClose }: { onClose: () => void }) {
  const groups = new Map<string, Binding[]>();
  for (const { title, bindings } of keyGroups())
    if (bindings.length > 0) groups.set(title, [...(groups.get(title) ?? []), ...bindings]);

  return (
    <Dialog title="Keys" width={groups.size > 1 ? 780 : 400} onClose={onClose}>
      <div className="key-groups">
        {[...groups].map(([title, bindings]) => (
          <section key={title}>
            <h3>{title}</h3>
            {bindings.map(({ keys, label }) => (
              <div key={label} className="row">
                <span className="grow muted">{label}</span>
                {keys.map((key) => (
                  <kbd key={key}>{display(key)}</kbd>
                ))}
              </div>
            ))}
          </section>
        ))}
      </div>
      <a className="faint" href="/third-party-notices.txt" target="_blank">
        Licences of the software in this viewer
      </a>
    </Dialog>
  );
}
