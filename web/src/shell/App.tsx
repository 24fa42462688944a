import { Compass, Keyboard, LogOut } from "lucide-react";
import { useState } from "react";
import { connection, useFeedConnection } from "../api/feed";
import { SOCKET_REFUSED } from "../api/Socket";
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
import { href, navigate, useRoute, useTitle } from "./route";
import { SECTIONS, type Section } from "./sections";
import { TokenPage } from "./TokenPage";
import "./shell.css";

const home = (section: Section) => href(section.paths[0]!);

function signOut() {
  keepToken(null);
  location.reload();
}

const TROUBLES = {
  lost: "The connection to the service is lost.",
  stalled: "The service has stopped answering.",
  refused: `The service refuses a WebSocket, so this page does not follow changes. ${SOCKET_REFUSED}`,
};

function ConnectionNotice() {
  const state = useValue(connection);
  if (state === "open") return null;
  return (
    <Notice tone="warning" banner>
      {TROUBLES[state]} Trying again…
    </Notice>
  );
}

function NoPage() {
  useTitle("No such page");
  return (
    <Empty icon={Compass} title="There is no page at this address">
      <a href="#/">Go to the simulations</a>
    </Empty>
  );
}

function Workspace() {
  useFeedConnection();
  const route = useRoute();
  const path = route.id === undefined ? route.section : `${route.section}/{id}`;
  const current = SECTIONS.find(({ paths }) => paths.includes(path));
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
      <ConnectionNotice />
      <main>
        <Boundary key={current?.title}>
          {current ? <current.page route={route} /> : <NoPage />}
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
