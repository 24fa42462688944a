/** What a chosen file is, by its name, and which files go together. */

import type { Upload } from "../api/library";

export const isPack = ({ name }: File) => /\.(json|ya?ml)$/i.test(name);
export const isTable = ({ name }: File) => /\.(csv|tsv|txt)$/i.test(name);
export const isGltf = ({ name }: File) => /\.(glb|gltf)$/i.test(name);
export const isFbx = ({ name }: File) => /\.fbx$/i.test(name);
export const hasSkeleton = (file: File) => isGltf(file) || isFbx(file);

const isMetaOf = (meta: File, model: File) =>
  isFbx(model) && meta.name.toLowerCase() === `${model.name.toLowerCase()}.meta`;

/** Joins each FBX file with the last `.meta` of its name. The numbers are places in `files`. */
export function uploadsOf(files: File[]): (Upload & { place: number; metaPlace: number })[] {
  return files.flatMap((file, place) => {
    if (files.some((model) => isMetaOf(file, model))) return [];
    const metaPlace = files.map((meta) => isMetaOf(meta, file)).lastIndexOf(true);
    return { file, meta: files[metaPlace], place, metaPlace };
  });
}
