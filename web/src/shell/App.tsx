import { Compass, Keyboard, LogOut } from "lucide-react";
import { useState } from "react";
import { useFeedConnection } from "../api/feed";
import { keepToken, keptToken, tokenRefused } from "../api/token";
import { DropImport } from "../library/DropImport";
import { Boundary } from "../ui/Boundary";
import { IconButton } from "../ui/Button";
import { useKeys } from "../ui/keys";
import { Notice } from "../ui/Notice";
import { useValue } from "../ui/observable";
import { Empty } from "../ui/states";
import { Toasts } from "../ui/toasts";
import { KeysDialog } from "./KeysDialog";
import { href, navigate, useRoute } from "./route";
import { SECTIONS, type Section } from "./sections";
import { TokenPage } from "./TokenPage";
import "./shell.css";

const home = (section: Section) => href(section.paths[0]!);

function signOut() {
  keepToken(null);
  location.reload();
}

function Workspace() {
  const lost = useFeedConnection();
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
        {keptToken() && <IconButton icon={LogOut} label="Forget the token" onClick={signOut} />}
      </header>
      {lost && (
        <Notice tone="warning" banner>
          The connection to the service is lost. Trying again…
        </Notice>
      )}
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
      <DropImport />
      <Toasts />
    </div>
  );
}

export function App() {
  return useValue(tokenRefused) ? <TokenPage /> : <Workspace />;
}
