// Spar for C#, as Unity and Mono take it. spar/spar.h explains each call.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Spar
{
    // A later library may give others.
    public enum Status
    {
        Ok, OutOfMemory, UnknownActor, UnknownSkill, UnknownButton, UnknownHook, BadNumber,
        BadSnapshot, TooManyInputs, HookRefused, OtherPack, WorldsDiffer, ControllerRefused,
    }

    public enum Controller { Input, Policy }

    public sealed class SparException : Exception
    {
        public readonly Status Status;

        internal SparException(Status status, string reason = null)
            : base(reason ?? Native.Text(Native.spar_status_text(status)))
        {
            Status = status;
        }

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
                throw new SparException(status);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vec
    {
        public double X, Y, Z;
    }

    // Flags are bytes, so that these cross to C as they are. A text is made only when it is read.
    [StructLayout(LayoutKind.Sequential)]
    public struct Event
    {
        readonly IntPtr type, skill, name, reason;
        public readonly int Tick, Frame, Actor, Target, Instance;
        readonly byte blocked, counter, crit;
        public readonly double Amount;
        public readonly Vec Position, Direction;
        public readonly int Cast, Duration;
        readonly IntPtr bone;
        public readonly Vec Offset;
        readonly byte attached;

        public string Type => Native.Text(type);
        public string Skill => Native.Text(skill);
        public string Name => Native.Text(name);
        public string Reason => Native.Text(reason);
        public bool Blocked => blocked != 0;
        public bool Counter => counter != 0;
        public bool Crit => crit != 0;
        public string Bone => Native.Text(bone);
        public bool Attached => attached != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Actor
    {
        readonly IntPtr id, character, team, skill, phase, state;
        public readonly Vec Position;
        public readonly double Yaw, Hp, MaxHp;
        public readonly int Serial, Frame, ComboHits;
        readonly byte alive, stunned, inHitstop, guarding, airborne, invulnerable, armored;
        public readonly double LegsYaw;
        public readonly int ArmorLevel;

        public string Id => Native.Text(id);
        public string Character => Native.Text(character);
        public string Team => Native.Text(team);
        public string Skill => Native.Text(skill);
        public string Phase => Native.Text(phase);
        public string State => Native.Text(state);
        public bool Alive => alive != 0;
        public bool Stunned => stunned != 0;
        public bool InHitstop => inHitstop != 0;
        public bool Guarding => guarding != 0;
        public bool Airborne => airborne != 0;
        public bool Invulnerable => invulnerable != 0;
        public bool Armored => armored != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Cooldown
    {
        public readonly int Charges, TicksLeft;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Buff
    {
        readonly IntPtr id;
        public readonly int Stacks;

        public string Id => Native.Text(id);
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Clip
    {
        readonly IntPtr id;
        public readonly double Seconds, Weight;
        readonly byte upper;

        public string Id => Native.Text(id);
        public bool Upper => upper != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Projectile
    {
        readonly IntPtr id;
        public readonly int Instance, Actor;
        public readonly Vec Position;
        public readonly double Radius;

        public string Id => Native.Text(id);
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Area
    {
        readonly IntPtr id;
        public readonly int Instance, Actor;
        public readonly Vec Position;
        public readonly double Yaw;

        public string Id => Native.Text(id);
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Rotation
    {
        public double X, Y, Z, W;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Shape
    {
        readonly IntPtr kind, name, bone;
        public readonly Vec Center;
        public readonly Rotation Rotation;
        public readonly Vec Size;
        public readonly double Radius, Inner, Angle, Height;
        public readonly int Axis;

        public string Kind => Native.Text(kind);
        public string Name => Native.Text(name);
        public string Bone => Native.Text(bone);
    }

    public delegate void MoveHook(int actor, ref Vec step);

    // A disposed pack throws an ObjectDisposedException. Its worlds go on until they are disposed.
    public sealed class Pack : IDisposable
    {
        IntPtr handle;
        int users = 1; // This object, and each of its worlds.
        int disposed;
        public readonly List<string> Problems = new List<string>();

        // Throws a FormatException that lists the errors. Warnings stay in Problems.
        public Pack(byte[] text, string scenario = null, string overrides = null)
        {
            GCHandle problems = GCHandle.Alloc(Problems);
            GCHandle id = GCHandle.Alloc(Native.Bytes(scenario), GCHandleType.Pinned);
            GCHandle changes = GCHandle.Alloc(Native.Bytes(overrides), GCHandleType.Pinned);
            var options = new Native.LoadOptions {
                scenario = scenario == null ? IntPtr.Zero : id.AddrOfPinnedObject(),
                overrides = overrides == null ? IntPtr.Zero : changes.AddrOfPinnedObject(),
                context = GCHandle.ToIntPtr(problems),
                report = Marshal.GetFunctionPointerForDelegate(reporter),
            };
            handle = Native.spar_pack_load(text, (UIntPtr)text.Length, ref options,
                                           Native.Size<Native.LoadOptions>.Value);
            changes.Free();
            id.Free();
            problems.Free();
            if (handle == IntPtr.Zero)
                throw new FormatException(string.Join("\n", Problems));
        }

        public static string LibraryVersion => Native.Text(Native.spar_version());
        public int TickRate => Native.spar_pack_tick_rate(Handle);
        public ulong Seed => Native.spar_pack_seed(Handle);
        public int FindActor(string id) => Native.spar_pack_find_actor(Handle, Native.Bytes(id));

        public void Dispose()
        {
            if (Interlocked.Exchange(ref disposed, 1) == 0)
                Release();
        }

        internal IntPtr Handle
        {
            get {
                if (disposed != 0)
                    throw new ObjectDisposedException(nameof(Pack));
                return handle;
            }
        }

        // Worlds on several threads may share a pack.
        internal void Retain() => Interlocked.Increment(ref users);
        internal void Release()
        {
            if (Interlocked.Decrement(ref users) == 0)
                Native.spar_pack_free(handle);
        }

        static readonly Native.Reporter reporter = Report;

        [MonoPInvokeCallback(typeof(Native.Reporter))]
        static void Report(IntPtr context, ref Native.Problem problem)
        {
            var problems = (List<string>)GCHandle.FromIntPtr(context).Target;
            problems.Add($"{problem.line}:{problem.column}: {Native.Text(problem.message)}");
        }
    }

    // What the library refuses throws a SparException, and a disposed world throws an
    // ObjectDisposedException.
    public sealed class World : IDisposable
    {
        IntPtr handle;
        readonly Pack pack;
        bool disposed, stepping;
        readonly Dictionary<long, GCHandle> hooks = new Dictionary<long, GCHandle>();
        readonly List<GCHandle> removedHooks = new List<GCHandle>();

        public World(Pack pack, ulong seed)
        {
            handle = Native.spar_world_create(pack.Handle, seed);
            if (handle == IntPtr.Zero)
                throw new OutOfMemoryException();
            this.pack = pack;
            pack.Retain();
        }

        public void Reset(ulong seed) => Native.spar_world_reset(Handle, seed);
        public bool IsOver => Native.spar_world_is_over(Handle) != 0;
        public int Ticks => Native.spar_world_ticks(Handle);
        public string Winner => Native.Text(Native.spar_world_winner(Handle));
        public ulong Hash => Native.spar_world_hash(Handle);

        public void Step()
        {
            IntPtr world = Handle;
            stepping = true;
            Native.spar_world_step(world);
            stepping = false;
            FreeRemovedHooks();
            if (disposed)
                Free();
        }

        public void Cast(int actor, string skill) =>
            SparException.Check(Native.spar_input_cast(Handle, actor, Native.Bytes(skill)));
        public void Press(int actor, string button) =>
            SparException.Check(Native.spar_input_press(Handle, actor, Native.Bytes(button)));
        public void Release(int actor, string button) =>
            SparException.Check(Native.spar_input_release(Handle, actor, Native.Bytes(button)));
        public void Stick(int actor, double x, double z) =>
            SparException.Check(Native.spar_input_stick(Handle, actor, x, z));
        public void Camera(int actor, double yaw) =>
            SparException.Check(Native.spar_input_camera(Handle, actor, yaw));
        public void Aim(int actor, Vec point) =>
            SparException.Check(Native.spar_input_aim(Handle, actor, point.X, point.Y, point.Z));
        public void Guard(int actor, bool guarding) =>
            SparException.Check(Native.spar_input_guard(Handle, actor, (byte)(guarding ? 1 : 0)));
        public void Target(int actor, int target) =>
            SparException.Check(Native.spar_input_target(Handle, actor, target));

        public bool GetEvent(int index, out Event item) =>
            Native.spar_world_event(Handle, index, out item, Native.Size<Event>.Value) != 0;
        public bool GetActor(int index, out Actor item) =>
            Native.spar_world_actor(Handle, index, out item, Native.Size<Actor>.Value) != 0;
        public bool GetCooldown(int actor, string skill, out Cooldown item) =>
            Native.spar_world_cooldown(Handle, actor, Native.Bytes(skill), out item,
                                       Native.Size<Cooldown>.Value) != 0;
        public bool GetBuff(int actor, int index, out Buff item) =>
            Native.spar_world_buff(Handle, actor, index, out item, Native.Size<Buff>.Value) != 0;
        public bool GetClip(int actor, int index, out Clip item) =>
            Native.spar_world_clip(Handle, actor, index, out item, Native.Size<Clip>.Value) != 0;
        public bool GetHitbox(int actor, int index, out Shape item) =>
            Native.spar_world_hitbox(Handle, actor, index, out item, Native.Size<Shape>.Value) != 0;
        public bool GetHurtbox(int actor, int index, out Shape item) =>
            Native.spar_world_hurtbox(Handle, actor, index, out item,
                                      Native.Size<Shape>.Value) != 0;
        public bool GetProjectile(int index, out Projectile item) =>
            Native.spar_world_projectile(Handle, index, out item,
                                         Native.Size<Projectile>.Value) != 0;
        public bool GetArea(int index, out Area item) =>
            Native.spar_world_area(Handle, index, out item, Native.Size<Area>.Value) != 0;
        public double GetValue(int actor, string name) =>
            Native.spar_world_value(Handle, actor, Native.Bytes(name));

        public byte[] NewSnapshot() => new byte[(int)Native.spar_world_snapshot_capacity(Handle)];
        public void Restore(byte[] snapshot) => SparException.Check(
            Native.spar_world_restore(Handle, snapshot, (UIntPtr)snapshot.Length));

        // Gives how many bytes it wrote.
        public int Save(byte[] snapshot)
        {
            int length = (int)Native.spar_world_save(Handle, snapshot, (UIntPtr)snapshot.Length);
            if (length == 0)
                throw new ArgumentException("it is smaller than NewSnapshot's", nameof(snapshot));
            return length;
        }

        public byte[] Export()
        {
            var bytes = new byte[(int)Native.spar_world_export(Handle, null, UIntPtr.Zero)];
            Native.spar_world_export(Handle, bytes, (UIntPtr)bytes.Length);
            return bytes;
        }

        public void Import(byte[] export)
        {
            var reason = new byte[ReasonSize];
            Status status = Native.spar_world_import(Handle, export, (UIntPtr)export.Length, reason,
                                                     (UIntPtr)ReasonSize);
            if (status != Status.Ok)
                throw new SparException(status, Sentence(reason));
        }

        // Names the first field in which a peer's export differs, or gives null.
        public string Diff(byte[] export)
        {
            var reason = new byte[ReasonSize];
            Status status = Native.spar_world_diff(Handle, export, (UIntPtr)export.Length, reason,
                                                   (UIntPtr)ReasonSize);
            if (status != Status.Ok && status != Status.WorldsDiffer)
                throw new SparException(status, Sentence(reason));
            return status == Status.Ok ? null : Sentence(reason);
        }

        const int ReasonSize = 512;
        static string Sentence(byte[] text) =>
            Encoding.UTF8.GetString(text, 0, Array.IndexOf(text, (byte)0));

        public void SetController(int actor, Controller controller) =>
            SparException.Check(Native.spar_world_set_controller(Handle, actor, controller));

        // A hook must not throw.
        public void AddHook(int actor, int priority, MoveHook hook)
        {
            IntPtr world = Handle;
            GCHandle kept = GCHandle.Alloc(hook);
            Status status = Native.spar_world_add_hook(world, actor, priority, hookRunner,
                                                       GCHandle.ToIntPtr(kept));
            if (status != Status.Ok)
                kept.Free();
            SparException.Check(status);
            hooks[HookKey(actor, priority)] = kept;
        }

        public void RemoveHook(int actor, int priority)
        {
            SparException.Check(Native.spar_world_remove_hook(Handle, actor, priority));
            removedHooks.Add(hooks[HookKey(actor, priority)]);
            hooks.Remove(HookKey(actor, priority));
        }

        // From a hook, it frees the world once the tick is over.
        public void Dispose()
        {
            if (!disposed && !stepping)
                Free();
            disposed = true;
        }

        IntPtr Handle
        {
            get {
                if (disposed)
                    throw new ObjectDisposedException(nameof(World));
                return handle;
            }
        }

        void Free()
        {
            Native.spar_world_free(handle);
            pack.Release();
            removedHooks.AddRange(hooks.Values);
            hooks.Clear();
            FreeRemovedHooks();
        }

        static long HookKey(int actor, int priority) => (long)actor << 32 | (uint)priority;

        // The tick under way may still call a removed hook.
        void FreeRemovedHooks()
        {
            foreach (GCHandle hook in removedHooks)
                hook.Free();
            removedHooks.Clear();
        }

        static readonly Native.Hook hookRunner = RunHook;

        [MonoPInvokeCallback(typeof(Native.Hook))]
        static void RunHook(IntPtr context, int actor, ref Vec step) =>
            ((MoveHook)GCHandle.FromIntPtr(context).Target)(actor, ref step);
    }

    // Ahead-of-time compilers look for an attribute of this name on what C calls back.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    static class Native
    {
        const string Library = "spar";

        public static class Size<T>
        {
            public static readonly UIntPtr Value = (UIntPtr)Marshal.SizeOf(typeof(T));
        }

        public static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text + "\0");

        public static string Text(IntPtr text)
        {
            if (text == IntPtr.Zero)
                return null;
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0)
                length++;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Problem
        {
            public IntPtr message, pointer;
            public int line, column;
            public byte isError;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LoadOptions
        {
            public IntPtr scenario, overrides, context, report, allocate, release;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate void Reporter(IntPtr context, ref Problem problem);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate void Hook(IntPtr context, int actor, ref Vec step);

        [DllImport(Library)] public static extern IntPtr spar_version();
        [DllImport(Library)] public static extern IntPtr spar_status_text(Status status);
        [DllImport(Library)] public static extern IntPtr spar_pack_load(
            byte[] text, UIntPtr length, ref LoadOptions options, UIntPtr size);
        [DllImport(Library)] public static extern void spar_pack_free(IntPtr pack);
        [DllImport(Library)] public static extern int spar_pack_tick_rate(IntPtr pack);
        [DllImport(Library)] public static extern ulong spar_pack_seed(IntPtr pack);
        [DllImport(Library)] public static extern int spar_pack_find_actor(IntPtr pack, byte[] id);
        [DllImport(Library)] public static extern IntPtr spar_world_create(IntPtr pack, ulong seed);
        [DllImport(Library)] public static extern void spar_world_free(IntPtr world);
        [DllImport(Library)] public static extern void spar_world_reset(IntPtr world, ulong seed);
        [DllImport(Library)] public static extern void spar_world_step(IntPtr world);
        [DllImport(Library)] public static extern byte spar_world_is_over(IntPtr world);
        [DllImport(Library)] public static extern int spar_world_ticks(IntPtr world);
        [DllImport(Library)] public static extern IntPtr spar_world_winner(IntPtr world);
        [DllImport(Library)] public static extern ulong spar_world_hash(IntPtr world);
        [DllImport(Library)] public static extern Status spar_input_cast(
            IntPtr world, int actor, byte[] skill);
        [DllImport(Library)] public static extern Status spar_input_press(
            IntPtr world, int actor, byte[] button);
        [DllImport(Library)] public static extern Status spar_input_release(
            IntPtr world, int actor, byte[] button);
        [DllImport(Library)] public static extern Status spar_input_stick(
            IntPtr world, int actor, double x, double z);
        [DllImport(Library)] public static extern Status spar_input_camera(
            IntPtr world, int actor, double yaw);
        [DllImport(Library)] public static extern Status spar_input_aim(
            IntPtr world, int actor, double x, double y, double z);
        [DllImport(Library)] public static extern Status spar_input_guard(
            IntPtr world, int actor, byte guarding);
        [DllImport(Library)] public static extern Status spar_input_target(
            IntPtr world, int actor, int target);
        [DllImport(Library)] public static extern byte spar_world_event(
            IntPtr world, int index, out Event item, UIntPtr size);
        [DllImport(Library)] public static extern byte spar_world_actor(
            IntPtr world, int index, out Actor item, UIntPtr size);
        [DllImport(Library)] public static extern double spar_world_value(
            IntPtr world, int actor, byte[] name);
        [DllImport(Library)] public static extern byte spar_world_cooldown(
            IntPtr world, int actor, byte[] skill, out Cooldown item, UIntPtr size);
        [DllImport(Library)] public static extern byte spar_world_buff(
            IntPtr world, int actor, int index, out Buff item, UIntPtr size);
        [DllImport(Library)] public static extern byte spar_world_area(
            IntPtr world, int index, out Area item, UIntPtr size);
        [DllImport(Library)] public static extern byte spar_world_clip(
            IntPtr world, int actor, int index, out Clip item, UIntPtr size);
        [DllImport(Library)] public static extern byte spar_world_hitbox(
            IntPtr world, int actor, int index, out Shape item, UIntPtr size);
        [DllImport(Library)] public static extern byte spar_world_hurtbox(
            IntPtr world, int actor, int index, out Shape item, UIntPtr size);
        [DllImport(Library)] public static extern byte spar_world_projectile(
            IntPtr world, int index, out Projectile item, UIntPtr size);
        [DllImport(Library)] public static extern Status spar_world_add_hook(
            IntPtr world, int actor, int priority, Hook hook, IntPtr context);
        [DllImport(Library)] public static extern Status spar_world_remove_hook(
            IntPtr world, int actor, int priority);
        [DllImport(Library)] public static extern UIntPtr spar_world_snapshot_capacity(
            IntPtr world);
        [DllImport(Library)] public static extern UIntPtr spar_world_save(
            IntPtr world, [Out] byte[] snapshot, UIntPtr size);
        [DllImport(Library)] public static extern Status spar_world_restore(
            IntPtr world, byte[] snapshot, UIntPtr size);
        [DllImport(Library)] public static extern UIntPtr spar_world_export(
            IntPtr world, [Out] byte[] bytes, UIntPtr size);
        [DllImport(Library)] public static extern Status spar_world_import(
            IntPtr world, byte[] bytes, UIntPtr size, [Out] byte[] reason, UIntPtr reasonSize);
        [DllImport(Library)] public static extern Status spar_world_diff(
            IntPtr world, byte[] bytes, UIntPtr size, [Out] byte[] reason, UIntPtr reasonSize);
        [DllImport(Library)] public static extern Status spar_world_set_controller(
            IntPtr world, int actor, Controller controller);
    }
}
