// The `math` layer. Square brackets cite the clauses of the specification's math.md.
//
// Every intermediate value is a long, because `int * int` is computed in 32 bits even when the
// result is assigned to a long. The file avoids Int128 and BitOperations, which Unity lacks.

using System;
using System.Buffers.Binary;

namespace MyPort
{
    /// <summary>An error that the specification names. The message is that name.</summary>
    public sealed class RefusalException : Exception
    {
        public RefusalException(string name) : base(name) { }
    }

    public static class FixedMath
    {
        // [math.div-trunc], [math.div-errors] This is the only rounding that `/` has.
        public static long DivTrunc(long a, long b) => (a, b) switch
        {
            (_, 0) => throw new RefusalException("division_by_zero"),
            (long.MinValue, -1) => throw new RefusalException("overflow"),
            _ => a / b,
        };

        // [math.div-floor] Math.Floor would go through a double, which has only 53 bits.
        public static long DivFloor(long a, long b) =>
            DivTrunc(a, b) - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);

        // [math.div-ceil]
        public static long DivCeil(long a, long b) =>
            DivTrunc(a, b) + (a % b != 0 && (a < 0) == (b < 0) ? 1 : 0);

        // [math.div-nearest] A tie rounds away from zero. Math.Round rounds it to the even number.
        public static long DivNearest(long a, long b)
        {
            long quotient = DivTrunc(a, b);
            ulong remainder = Magnitude(a % b);
            bool roundsAway = remainder >= Magnitude(b) - remainder;
            return roundsAway ? quotient + Math.Sign(a) * Math.Sign(b) : quotient;
        }

        // Math.Abs(long.MinValue) throws.
        private static ulong Magnitude(long a) => unchecked((ulong)(a < 0 ? -a : a));

        // [math.remainder], [math.div-errors] `long.MinValue % -1` throws, even when unchecked.
        public static long RemTrunc(long a, long b) => b switch
        {
            0 => throw new RefusalException("division_by_zero"),
            -1 => 0,
            _ => a % b,
        };

        // [math.remainder] `%` has the sign of a. This has the sign of b.
        public static long RemFloor(long a, long b)
        {
            long remainder = RemTrunc(a, b);
            return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
        }

        // [math.shift] `>>` rounds down on a signed type, so `-1 >> 1` is -1 while `-1 / 2` is 0.
        public static long ShiftFloor(long a, int bits) => a >> bits;

        // [math.shift] Write `1L`: an int uses only 5 bits of the count, so `1 << 32` is 1.
        public static long ShiftCeil(long a, int bits) => DivCeil(a, 1L << bits);

        public static long ShiftTrunc(long a, int bits) => DivTrunc(a, 1L << bits);

        public static long ShiftNearest(long a, int bits) => DivNearest(a, 1L << bits);

        // [math.shift-round] A tie rounds up. Adding a half before the shift could overflow.
        public static long ShiftRound(long a, int bits) =>
            bits == 0 ? a : (a >> bits) + ((a >> (bits - 1)) & 1);

        // [math.portion]
        public static long Portion(long total, long index, long parts) =>
            DivTrunc(total * (index + 1), parts) - DivTrunc(total * index, parts);

        // [math.isqrt] Math.Sqrt is not exact above 2^52, so this finds the root one bit at a time.
        public static long Isqrt(long a)
        {
            if (a < 0)
            {
                throw new RefusalException("out_of_range");
            }
            ulong root = 0;
            for (ulong bit = 1UL << 31; bit != 0; bit >>= 1)
            {
                if ((root + bit) * (root + bit) <= (ulong)a)
                {
                    root += bit;
                }
            }
            return (long)root;
        }

        // [math.scale]
        public static long Scale(long value, long factor) => ShiftRound(value * factor, 20);

        // [math.scale] This multiplies, because `<<` loses high bits even in a checked build.
        public static long Ratio(long numerator, long denominator) =>
            DivNearest(numerator * (1L << 20), denominator);
    }

    public static class Angles
    {
        private const long QuarterTurn = 1L << 30;
        private const long HalfTurn = 1L << 31;

        private static readonly long[] Sines = Tabulate(1025, SineEntry);
        private static readonly long[] Atans = Tabulate(257, AtanEntry);

        public static ReadOnlySpan<long> SineTable => Sines;

        public static ReadOnlySpan<long> AtanTable => Atans;

        // [math.angle] Angles wrap. Without `unchecked`, these casts throw in a checked build.
        public static uint Turned(uint angle, long turn) => unchecked((uint)(angle + turn));

        public static int TurnBetween(uint from, uint to) => unchecked((int)(to - from));

        // [math.sin]
        public static long Sin(uint angle)
        {
            long h = FixedMath.RemFloor(angle, HalfTurn);
            long position = Math.Min(h, HalfTurn - h);
            long value = FixedMath.ShiftRound(Interpolate(Sines, position, 20), 10);
            return angle < HalfTurn ? value : -value;
        }

        // [math.cos]
        public static long Cos(uint angle) => Sin(Turned(angle, QuarterTurn));

        // [math.atan2] Widen before Math.Abs, which throws on int.MinValue.
        public static uint Atan2(int y, int x)
        {
            if (x == 0 && y == 0)
            {
                return 0;
            }
            long width = Math.Abs((long)x);
            long height = Math.Abs((long)y);
            long slope = FixedMath.DivTrunc(Math.Min(width, height) << 30, Math.Max(width, height));
            long turn = Interpolate(Atans, slope, 22);
            turn = height > width ? QuarterTurn - turn : turn;
            turn = x < 0 ? HalfTurn - turn : turn;
            return Turned(0, y < 0 ? -turn : turn);
        }

        // [math.sin] A table's last entry has no next entry, so a fraction of 0 reads only one.
        private static long Interpolate(long[] table, long position, int bits)
        {
            long i = FixedMath.ShiftFloor(position, bits);
            long fraction = position - (i << bits);
            return fraction == 0
                ? table[i]
                : table[i] + FixedMath.ShiftRound((table[i + 1] - table[i]) * fraction, bits);
        }

        // [math.sine-table] A table made with Math.Sin or Mathf.Sin has other values.
        private static long SineEntry(long i)
        {
            long x = FixedMath.ShiftRound(i * 1727108826179, 20);
            long x2 = FixedMath.ShiftRound(x * x, 30);
            long sum = 1L << 30;
            for (long k = 16; k >= 2; k -= 2)
            {
                long product = FixedMath.ShiftRound(x2 * sum, 30);
                sum = (1L << 30) - FixedMath.DivNearest(product, k * (k + 1));
            }
            return Math.Min(FixedMath.ShiftRound(x * sum, 30), 1L << 30);
        }

        // [math.atan-table]
        private static long AtanEntry(long i)
        {
            long h = i * i + 65536;
            long term = FixedMath.DivNearest(174992710548 * i * 256, h);
            long sum = 0;
            for (long k = 2; term != 0; k += 2)
            {
                sum += term;
                term = FixedMath.DivTrunc(term * k * i * i, (k + 1) * h);
            }
            return FixedMath.ShiftRound(sum, 8);
        }

        private static long[] Tabulate(int count, Func<long, long> entry)
        {
            var table = new long[count];
            for (int i = 0; i < count; i++)
            {
                table[i] = entry(i);
            }
            return table;
        }
    }

    /// <summary>A vector or a direction. Each component is within ±(2^31 - 1).</summary>
    /// <remarks>Unity's Vector2Int multiplies in 32 bits, and its magnitude is a float.</remarks>
    public readonly struct Vector
    {
        public Vector(long x, long y) => (X, Y) = (x, y);

        public long X { get; }

        public long Y { get; }

        public Vector Perp() => new(-Y, X);

        // [math.products]
        public long Dot(Vector other) => X * other.X + Y * other.Y;

        public long Cross(Vector other) => X * other.Y - Y * other.X;

        // [math.length] The result may not fit an int.
        public long Length() => FixedMath.Isqrt(Dot(this));

        // [math.normalise]
        public Vector Normalise()
        {
            if (X == 0 && Y == 0)
            {
                return this;
            }
            Vector v = this;
            while (Math.Max(Math.Abs(v.X), Math.Abs(v.Y)) < 1L << 29)
            {
                v = new(2 * v.X, 2 * v.Y);
            }
            long length = v.Length();
            return new(FixedMath.Ratio(v.X, length), FixedMath.Ratio(v.Y, length));
        }

        // [math.project]
        public long Project(Vector direction) => FixedMath.ShiftRound(Dot(direction), 20);

        // [math.project] This vector is the direction.
        public Vector Along(long distance) =>
            new(FixedMath.Scale(distance, X), FixedMath.Scale(distance, Y));

        // [math.rotate]
        public Vector Rotate(Vector rotation) => new(
            FixedMath.ShiftRound(X * rotation.X - Y * rotation.Y, 20),
            FixedMath.ShiftRound(X * rotation.Y + Y * rotation.X, 20));

        public Vector Unrotate(Vector rotation) => new(Project(rotation), Project(rotation.Perp()));
    }

    public static class Hash
    {
        private const uint P1 = 2654435761;
        private const uint P2 = 2246822519;
        private const uint P3 = 3266489917;
        private const uint P4 = 668265263;
        private const uint P5 = 374761393;

        // [math.hash] Keep every value a uint: `uint + int` is a long, which does not wrap at 2^32.
        public static uint XxHash32(ReadOnlySpan<byte> bytes, uint seed)
        {
            unchecked
            {
                ReadOnlySpan<byte> rest = bytes;
                uint h = seed + P5;
                if (rest.Length >= 16)
                {
                    Span<uint> lane = stackalloc[] { seed + P1 + P2, seed + P2, seed, seed - P1 };
                    while (rest.Length >= 16)
                    {
                        for (int i = 0; i < 4; i++)
                        {
                            lane[i] = Rotl(lane[i] + TakeWord(ref rest) * P2, 13) * P1;
                        }
                    }
                    h = Rotl(lane[0], 1) + Rotl(lane[1], 7) + Rotl(lane[2], 12) + Rotl(lane[3], 18);
                }
                h += (uint)bytes.Length;
                while (rest.Length >= 4)
                {
                    h = Rotl(h + TakeWord(ref rest) * P3, 17) * P4;
                }
                foreach (byte value in rest)
                {
                    h = Rotl(h + value * P5, 11) * P1;
                }
                h = (h ^ (h >> 15)) * P2;
                h = (h ^ (h >> 13)) * P3;
                return h ^ (h >> 16);
            }
        }

        // `>>` is a logical shift only on an unsigned type.
        internal static uint Rotl(uint value, int bits) => (value << bits) | (value >> (32 - bits));

        // BitConverter would use the machine's byte order.
        private static uint TakeWord(ref ReadOnlySpan<byte> bytes)
        {
            uint word = BinaryPrimitives.ReadUInt32LittleEndian(bytes);
            bytes = bytes[4..];
            return word;
        }
    }

    /// <summary>This is a class, so a draw cannot advance a hidden copy of the state.</summary>
    public sealed class RandomGenerator
    {
        public RandomGenerator(uint s0, uint s1, uint s2, uint s3) => State = (s0, s1, s2, s3);

        public (uint S0, uint S1, uint S2, uint S3) State { get; private set; }

        // [math.random-seed]
        public static RandomGenerator FromSeed(ulong seed)
        {
            Span<byte> bytes = stackalloc byte[8];
            BinaryPrimitives.WriteUInt64LittleEndian(bytes, seed);
            return new(
                Hash.XxHash32(bytes, 0) | 1,
                Hash.XxHash32(bytes, 1),
                Hash.XxHash32(bytes, 2),
                Hash.XxHash32(bytes, 3));
        }

        // [math.random-next]
        public uint Draw()
        {
            var (s0, s1, s2, s3) = State;
            State = (s0 ^ s1 ^ s3, s0 ^ s1 ^ s2, s0 ^ s2 ^ (s1 << 9), Hash.Rotl(s1 ^ s3, 11));
            return unchecked(Hash.Rotl(s1 * 5, 7) * 9);
        }

        // [math.random-between] `count` can be 2^32, so widen before subtracting.
        public int Between(int low, int high)
        {
            long count = (long)high - low + 1;
            long draw;
            do
            {
                draw = Draw();
            }
            while (draw < FixedMath.RemFloor(1L << 32, count));
            return (int)(low + FixedMath.RemFloor(draw, count));
        }
    }
}
