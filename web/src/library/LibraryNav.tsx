import { Box, Table2, type LucideIcon } from "lucide-react";

import { api, unwrap } from "../api/client";
import { idsOf, useLibrary, useModelList } from "../api/library";
import { href } from "../shell/route";
import { DownloadButton } from "../ui/DownloadButton";
import { capital, figure } from "../ui/format";
import { ImportButton } from "./DropImport";
import { iconOf, LISTED_KINDS } from "./icons";

export function LibraryNav({ current }: { current: string }) {
  const library = useLibrary().data;
  const models = useModelList().data;
  const link = (section: string, title: string, Icon: LucideIcon, count?: number) => (
    <a key={section} href={href(section)} aria-current={section === current ? "page" : undefined}>
      <Icon aria-hidden />
      <span className="grow">{title}</span>
      {count !== undefined && <small className="numeric">{figure(count)}</small>}
    </a>
  );

  return (
    <aside className="panel">
      <nav className="side-links scroll" aria-label="Library">
        {LISTED_KINDS.map((kind) =>
          link(kind, capital(kind), iconOf(kind), library && idsOf(library, kind).length),
        )}
        {link("models", "Models", Box, models?.length)}
        <hr />
        {link("frame-data", "Frame data", Table2)}
      </nav>
      <div className="library-files">
        <ImportButton />
        <DownloadButton
          label="Whole library"
          name="library.json"
          fetch={() => unwrap(api.GET("/v1/export", { parseAs: "blob" }))}
        />
      </div>
    </aside>
  );
}
