import { FileQuestion } from "lucide-react";
import { useMemo, useState } from "react";

import { KIND } from "../api/kinds";
import { idsOf, save, useLibrary, useRevisions, useStored, type Address } from "../api/library";
import { CreateDialog } from "../library/CreateDialog";
import { href, navigate, useRoute, useTitle } from "../shell/route";
import { Button } from "../ui/Button";
import { Filter, matches } from "../ui/Filter";
import { capital } from "../ui/format";
import { Empty, Loaded } from "../ui/states";
import { toastError } from "../ui/toasts";
import { Editor } from "./Editor";
import { useFormat } from "./form/format";
import { Draft } from "./model/Draft";
import { HistoryDialog } from "./versions/HistoryDialog";
import "./editor.css";

/** Lists the definitions of a kind. A narrow screen shows the list only while it has the focus. */
function Siblings({ kind, id }: Address) {
  const [filter, setFilter] = useState("");
  const ids = idsOf(useLibrary().data ?? {}, kind).filter((each) => matches(filter, each));
  const graph = useRoute().params.has("combos") ? { combos: "" } : undefined;
  function open(first: string | undefined) {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (first !== undefined) navigate(href(kind, first, graph));
  }
  return (
    <aside className="panel siblings">
      <form
        className="toolbar"
        onSubmit={(event) => {
          event.preventDefault();
          open(ids[0]);
        }}
        onKeyDown={({ key }) => key === "Escape" && open(undefined)}
      >
        <Filter value={filter} onChange={setFilter} />
      </form>
      <nav className="side-links scroll" aria-label={capital(kind)}>
        {ids.map((each) => (
          <a
            key={each}
            href={href(kind, each, graph)}
            tabIndex={-1}
            onClick={({ currentTarget }) => currentTarget.blur()}
            aria-current={each === id ? "page" : undefined}
          >
            <bdi className="ellipsis">{each}</bdi>
          </a>
        ))}
      </nav>
    </aside>
  );
}

function Missing({ address }: { address: Address }) {
  const { kind, id } = address;
  const hadOne = (useRevisions(address).data?.length ?? 0) > 0;
  const [dialog, setDialog] = useState<"create" | "history">();
  const close = () => setDialog(undefined);
  return (
    <>
      <Empty icon={FileQuestion} title={`There is no ${KIND[kind].noun} “${id}”`}>
        {hadOne && "It was deleted or renamed, and its history is still here."}
        <div className="row">
          <a className="button" href={href(kind)}>
            All {kind}
          </a>
          <Button onClick={() => setDialog("create")}>Create it</Button>
          {hadOne && (
            <Button variant="primary" onClick={() => setDialog("history")}>
              Open its history
            </Button>
          )}
        </div>
      </Empty>
      {dialog === "create" && <CreateDialog kind={kind} wanted={id} onClose={close} />}
      {dialog === "history" && (
        <HistoryDialog
          address={address}
          onRestore={(value) => void save(address, value, null).catch(toastError)}
          onClose={close}
        />
      )}
    </>
  );
}

function Opened({ kind, id }: Address) {
  const address = useMemo(() => ({ kind, id }), [kind, id]);
  const [stored, library, format] = [useStored(address), useLibrary(), useFormat()];
  useTitle(id);
  if (stored.data === undefined || !library.data || !format.data) {
    const waited = [stored, library, format].find(({ data }) => data === undefined);
    return <Loaded<unknown> query={waited!}>{() => null}</Loaded>;
  }
  const draft = Draft.of(address, stored.data);
  if (!draft) return <Missing address={address} />;
  return (
    <Editor
      draft={draft}
      library={library.data}
      libraryTime={library.dataUpdatedAt}
      format={format.data}
    />
  );
}

export default function EditorPage({ kind, id }: Address) {
  return (
    <div className="editor-page">
      <Siblings kind={kind} id={id} />
      <Opened key={id} kind={kind} id={id} />
    </div>
  );
}
