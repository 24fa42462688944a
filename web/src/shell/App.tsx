import { Compass, Keyboard } from "lucide-react";
import { useState } from "react";
import { Boundary } from "../ui/Boundary";
import { IconButton } from "../ui/Button";
import { useKeys } from "../ui/keys";
import { Empty } from "../ui/states";
import { Toasts } from "../ui/toasts";
import { KeysDialog } from "./KeysDialog";
import { href, navigate, useRoute } from "./route";
import { SECTIONS, type Section } from "./sections";
import "./shell.css";

const home = (section: Section) => href(section.paths[0]!);

export function App() {
  const route = useRoute();
  const current = SECTIONS.find((section) => section.paths.includes(route.section));
  const [showingKeys, setShowingKeys] = useState(false);
  useKeys("Everywhere", [
    { keys: ["?"], label: "List the keys", run: () => setShowingKeys(true) },
    ...SECTIONS.map((section, index) => ({
      keys: [`Alt+${index + 1}`],
      label: `Go to ${section.title}`,
      run: () => navigate(home(section)),
    })),
  ]);

  return (
    <div className="fill">
      <header className="top-bar">
        <a className="brand" href="#/">
          <img src="/spar.svg" alt="" />
          Spar
        </a>
        <nav className="row grow" aria-label="Sections">
          {SECTIONS.map((section) => (
            <a
              key={section.title}
              href={home(section)}
              aria-current={section === current ? "page" : undefined}
            >
              <section.icon aria-hidden />
              {section.title}
            </a>
          ))}
        </nav>
        <IconButton
          icon={Keyboard}
          label="Keys"
          shortcut="?"
          onClick={() => setShowingKeys(true)}
        />
      </header>
      <main>
        <Boundary key={current?.title}>
          {current ? (
            <current.page route={route} />
          ) : (
            <Empty icon={Compass} title="There is no page at this address">
              <a href="#/">Go to the simulations</a>
            </Empty>
          )}
        </Boundary>
      </main>
      {showingKeys && <KeysDialog onClose={() => setShowingKeys(false)} />}
      <Toasts />
    </div>
  );
}
