// A short fight through the C# binding: one boxer jabs, and a wind blows the other closer.
//
//     mcs Bout.cs Spar.cs && mono Bout.exe ring.yaml
using System;
using System.IO;
using Spar;

static class Bout
{
    static void Main(string[] arguments)
    {
        const string overrides = "{\"/scenario/actors/1/attributes/hp\": 90}";
        using (var pack = new Pack(File.ReadAllBytes(arguments[0]), "ring", overrides))
        using (var world = new World(pack, 7)) {
            int left = pack.FindActor("left"), right = pack.FindActor("right");
            double wind = 0.5 / pack.TickRate;
            world.AddHook(right, 15, (int actor, ref Vec step) => step.X -= wind);
            world.SetController(left, Controller.Input);
            world.Stick(left, 1, 0);

            byte[] start = world.NewSnapshot();
            world.Save(start);
            ulong first = Fight(world, left, true);
            world.Restore(start);
            Console.WriteLine($"replayed: {(Fight(world, left, false) == first ? "same" : "other")}");

            // An export could go to a file or to another machine.
            byte[] end = world.Export();
            world.Restore(start);
            Console.WriteLine($"at the start, {world.Diff(end)}");
            world.Import(end);
            Console.WriteLine($"imported: {world.Diff(end) ?? "same"}");
        }
    }

    static ulong Fight(World world, int boxer, bool shown)
    {
        while (!world.IsOver) {
            if (world.Ticks % 30 == 0)
                world.Cast(boxer, "ring_jab");
            world.Step();
            Event happened;
            Actor victim;
            for (int i = 0; shown && world.GetEvent(i, out happened); i++)
                if (happened.Type == "damage" && world.GetActor(happened.Target, out victim))
                    Console.WriteLine($"tick {happened.Tick}: {victim.Id} takes {happened.Amount}" +
                                      $"{(happened.Crit ? "!" : "")}, and has {victim.Hp} left" +
                                      $"{(victim.Alive ? "" : ": knocked out")}");
        }
        if (shown)
            Console.WriteLine($"{world.Winner} wins after {world.Ticks} ticks: {world.Hash:x16}");
        return world.Hash;
    }
}
