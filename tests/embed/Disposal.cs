// Calls every public member of a disposed Pack and World, and prints what each did.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Spar;

static class Disposal
{
    static void Main(string[] arguments)
    {
        var pack = new Pack(File.ReadAllBytes(arguments[0]), "ring");
        World world = new World(pack, 7), twin = new World(pack, 7), hooked = new World(pack, 7);
        Finish(twin);
        ulong hash = twin.Hash;
        twin.Dispose();

        pack.Dispose();
        pack.Dispose();
        CallAll(pack);
        Report("new World", () => new World(pack, 7));
        Finish(world);
        Console.WriteLine($"after its pack: {(world.Hash == hash ? "same" : "other")}");

        world.Dispose();
        world.Dispose();
        CallAll(world);

        hooked.AddHook(0, 15, (int actor, ref Vec step) => hooked.Dispose());
        hooked.Step();
        Report("Step after a hook's Dispose", hooked.Step);
    }

    static void Finish(World world)
    {
        while (!world.IsOver)
            world.Step();
    }

    static void CallAll(object target)
    {
        const BindingFlags own = BindingFlags.Public | BindingFlags.Instance |
                                 BindingFlags.DeclaredOnly;
        foreach (MethodInfo method in target.GetType().GetMethods(own)) {
            // A null stands for zero, where the parameter is a number or a struct.
            object[] values = method.GetParameters()
                .Select(given => given.ParameterType == typeof(byte[]) ? new byte[1] : (object)null)
                .ToArray();
            if (method.Name != "Dispose")
                Report(method.Name, () => method.Invoke(target, values));
        }
    }

    static void Report(string name, Action call)
    {
        try {
            call();
            Console.WriteLine($"{name}: unguarded");
        } catch (Exception thrown) {
            bool guarded = thrown.GetBaseException() is ObjectDisposedException;
            Console.WriteLine($"{name}: {(guarded ? "disposed" : "unguarded")}");
        }
    }
}
