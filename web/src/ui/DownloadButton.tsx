import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { Button } from "./Button";
import { download } from "./download";
import { toastError } from "./toasts";

interface DownloadButtonProps {
  label: string;
  name: string;
  fetch: () => Promise<Blob>;
}

export function DownloadButton({ label, name, fetch }: DownloadButtonProps) {
  const { mutate, isPending } = useMutation({
    mutationFn: fetch,
    onSuccess: (content) => download(name, content),
    onError: toastError,
  });
  return (
    <Button
      variant="quiet"
      icon={Download}
      aria-label={`Download ${label}`}
      disabled={isPending}
      onClick={() => mutate()}
    >
      {label}
    </Button>
  );
}
