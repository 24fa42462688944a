import { Swords } from "lucide-react";
import { useTitle } from "../shell/route";
import { Empty } from "../ui/states";

export default function SimulationsPage() {
  useTitle("Simulations");
  return <Empty icon={Swords} title="No simulation is open" />;
}
