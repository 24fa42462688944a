import { useMutation } from "@tanstack/react-query";
import { Ban, Pencil, Square } from "lucide-react";
import { api, unwrap } from "../api/client";
import { href, navigate, useTitle } from "../shell/route";
import { Boundary } from "../ui/Boundary";
import { Button } from "../ui/Button";
import { DeleteButton } from "../ui/DeleteButton";
import { DownloadButton } from "../ui/DownloadButton";
import { count } from "../ui/format";
import { Empty, Loaded, Loading } from "../ui/states";
import { toastError } from "../ui/toasts";
import { hasOwnPage } from "./kinds";
import { figuresOf, titleOf } from "./outline";
import { hasRuns, Results } from "./results/Results";
import { Standing } from "./Standing";
import { StateBadge } from "./StateBadge";
import { isOver, useStudy } from "./studies";
import type { Study } from "./types";

function timeLeft(seconds: number): string {
  const rounded =
    seconds < 90 ? count(Math.ceil(seconds), "second") : count(Math.round(seconds / 60), "minute");
  return `About ${rounded} left`;
}

function Progress({ study }: { study: Study }) {
  const cancel = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/v1/studies/{id}/cancel", { params: { path: { id: study.id } } })),
    onError: toastError,
  });
  return (
    <>
      <progress aria-label="Progress" value={study.progress} />
      <span className="muted grow ellipsis numeric">
        {study.seconds_left !== undefined && timeLeft(study.seconds_left)}
      </span>
      <Button icon={Square} disabled={cancel.isPending} onClick={() => cancel.mutate()}>
        Stop
      </Button>
    </>
  );
}

function Header({ study }: { study: Study }) {
  const { id, kind } = study;
  const params = { path: { id } };
  const title = titleOf(study);
  useTitle(title);

  async function remove() {
    await unwrap(api.DELETE("/v1/studies/{id}", { params }));
    navigate(href("studies"));
  }

  return (
    <header className="toolbar page-title">
      <h1 className="ellipsis">{title}</h1>
      <StateBadge study={study} />
      <span className="muted numeric ellipsis">{figuresOf(study)}</span>
      {isOver(study) ? <span className="grow" /> : <Progress study={study} />}
      {/* A form cannot be filled in with the files that a diff was made from. */}
      {kind !== "diff" && (
        <a
          className="button quiet"
          href={href(hasOwnPage(kind) ? kind : "studies", undefined, { copy: id })}
        >
          <Pencil aria-hidden />
          Edit a copy
        </a>
      )}
      {study.state === "done" && (
        <DownloadButton
          label="CSV"
          name={`study-${id}.csv`}
          fetch={() => unwrap(api.GET("/v1/studies/{id}/csv", { params, parseAs: "blob" }))}
        />
      )}
      <DeleteButton what="study" onDelete={remove} />
    </header>
  );
}

function Body({ study }: { study: Study }) {
  if (hasRuns(study.result ?? study.partial)) return <Results study={study} />;
  if (study.state === "cancelled")
    return <Empty icon={Ban} title="This study was stopped before its result" />;
  return isOver(study) ? null : <Loading label="Waiting for the first runs" />;
}

export function StudyView({ id }: { id: string }) {
  return (
    <Loaded query={useStudy(id)}>
      {(study) => (
        <div className="fill">
          <Header study={study} />
          <Standing study={study} />
          <Boundary>
            <Body study={study} />
          </Boundary>
        </div>
      )}
    </Loaded>
  );
}
