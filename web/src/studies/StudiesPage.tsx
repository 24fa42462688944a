import { Plus } from "lucide-react";
import { href, type Route } from "../shell/route";
import { HistoryList } from "../ui/HistoryList";
import { NewStudy } from "./form/NewStudy";
import { StateBadge } from "./StateBadge";
import { KINDS, useStudies } from "./studies";
import { StudyView } from "./StudyView";
import "./studies.css";

export default function StudiesPage({ route: { section, id, params } }: { route: Route }) {
  const from = params.get("from");
  return (
    <div className="with-sidebar">
      <aside className="panel">
        <div className="sidebar-form stack">
          <a className="button" href={href("studies")}>
            <Plus aria-hidden />
            New study
          </a>
        </div>
        <header className="sidebar-title row">
          <h2>Recent</h2>
        </header>
        <HistoryList
          label="Recent studies"
          query={useStudies()}
          current={id}
          empty="No study has run yet. Those that your tools start appear here too."
          describe={(study) => ({
            link: href("studies", study.id),
            title: study.scenario ?? KINDS[study.kind].title,
            detail: (
              <>
                <span className="grow">{KINDS[study.kind].title}</span>
                {study.state !== "done" && <StateBadge study={study} />}
              </>
            ),
          })}
        />
      </aside>
      {id === undefined ? (
        <NewStudy
          key={`${section} ${from}`}
          kind={section === "diff" || section === "combos" ? section : "batch"}
          from={from}
        />
      ) : (
        <StudyView key={id} id={id} />
      )}
    </div>
  );
}
