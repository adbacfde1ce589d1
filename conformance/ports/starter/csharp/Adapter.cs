// A starter adapter, which passes the `math` layer. Copy this folder, and add the next layer.
//
//     dotnet build --configuration Release --output bin
//     actionnet certify --layer math -- dotnet bin/MyPort.dll
//
// This file only converts JSON to calls, as the specification's adapter.md describes.

using System;
using System.Globalization;
using System.IO;
using System.Runtime.InteropServices;
using System.Text.Json.Nodes;

namespace MyPort
{
    internal static class Adapter
    {
        private const int Spec = 1;

        private static void Main()
        {
            // These use UTF-8. Console.In and Console.Out use the console's code page on Windows.
            using var input = new StreamReader(Console.OpenStandardInput());
            using var output = new StreamWriter(Console.OpenStandardOutput());
            while (input.ReadLine() is string line)
            {
                output.WriteLine(AnswerTo(JsonNode.Parse(line)!).ToJsonString());
                // The kit waits for each answer, so none may stay in a buffer.
                output.Flush();
            }
        }

        // Any other exception ends the program, and the kit's report shows its stack trace.
        private static JsonObject AnswerTo(JsonNode request)
        {
            var answer = new JsonObject { ["id"] = (int?)request["id"] };
            try
            {
                answer["ok"] = Perform(request);
            }
            catch (RefusalException refusal)
            {
                answer["error"] = refusal.Message;
            }
            return answer;
        }

        private static JsonNode Perform(JsonNode request) => (string?)request["op"] switch
        {
            "hello" when (int?)request["spec"] == Spec => Hello(),
            string op when op.StartsWith("math.", StringComparison.Ordinal) =>
                PerformMath(op, new Args(request["args"]!)),
            _ => throw new RefusalException("unsupported"),
        };

        private static JsonObject Hello() => new()
        {
            ["name"] = "my-port",
            ["version"] = "0.1.0",
            ["platform"] = $"{RuntimeInformation.RuntimeIdentifier}, .NET {Environment.Version}",
            ["layers"] = new JsonArray("math"),
        };

        private static JsonNode PerformMath(string op, Args args) => op switch
        {
            "math.div_trunc" => ToJson(FixedMath.DivTrunc(args.Long(0), args.Long(1))),
            "math.div_floor" => ToJson(FixedMath.DivFloor(args.Long(0), args.Long(1))),
            "math.div_ceil" => ToJson(FixedMath.DivCeil(args.Long(0), args.Long(1))),
            "math.div_nearest" => ToJson(FixedMath.DivNearest(args.Long(0), args.Long(1))),
            "math.rem_trunc" => ToJson(FixedMath.RemTrunc(args.Long(0), args.Long(1))),
            "math.rem_floor" => ToJson(FixedMath.RemFloor(args.Long(0), args.Long(1))),
            "math.shift_floor" => ToJson(FixedMath.ShiftFloor(args.Long(0), args.Int(1))),
            "math.shift_ceil" => ToJson(FixedMath.ShiftCeil(args.Long(0), args.Int(1))),
            "math.shift_trunc" => ToJson(FixedMath.ShiftTrunc(args.Long(0), args.Int(1))),
            "math.shift_nearest" => ToJson(FixedMath.ShiftNearest(args.Long(0), args.Int(1))),
            "math.shift_round" => ToJson(FixedMath.ShiftRound(args.Long(0), args.Int(1))),
            "math.portion" => ToJson(FixedMath.Portion(args.Long(0), args.Long(1), args.Long(2))),
            "math.isqrt" => ToJson(FixedMath.Isqrt(args.Long(0))),
            "math.scale" => ToJson(FixedMath.Scale(args.Long(0), args.Long(1))),
            "math.ratio" => ToJson(FixedMath.Ratio(args.Long(0), args.Long(1))),
            "math.turned" => ToJson(Angles.Turned(args.UInt(0), args.Long(1))),
            "math.turn_between" => ToJson(Angles.TurnBetween(args.UInt(0), args.UInt(1))),
            "math.sine_table" => ToJson(Angles.SineTable[args.Int(0)]),
            "math.atan_table" => ToJson(Angles.AtanTable[args.Int(0)]),
            "math.sin" => ToJson(Angles.Sin(args.UInt(0))),
            "math.cos" => ToJson(Angles.Cos(args.UInt(0))),
            "math.atan2" => ToJson(Angles.Atan2(args.Int(0), args.Int(1))),
            "math.dot" => ToJson(args.Vector(0).Dot(args.Vector(2))),
            "math.cross" => ToJson(args.Vector(0).Cross(args.Vector(2))),
            "math.length" => ToJson(args.Vector(0).Length()),
            "math.normalise" => ToJson(args.Vector(0).Normalise()),
            "math.project" => ToJson(args.Vector(0).Project(args.Vector(2))),
            "math.along" => ToJson(args.Vector(0).Along(args.Long(2))),
            "math.rotate" => ToJson(args.Vector(0).Rotate(args.Vector(2))),
            "math.unrotate" => ToJson(args.Vector(0).Unrotate(args.Vector(2))),
            "math.xxhash32" => ToJson(Hash.XxHash32(args.Bytes(0), args.UInt(1))),
            "math.random_seed" => ToJson(RandomGenerator.FromSeed(args.ULong(0))),
            "math.random_next" => Drawn(args.Random(), random => random.Draw()),
            "math.random_between" =>
                Drawn(args.Random(), random => random.Between(args.Int(4), args.Int(5))),
            _ => throw new RefusalException("unsupported"),
        };

        // Name the culture: some cultures write a negative number with another minus sign.
        private static JsonNode ToJson(long value) => value.ToString(CultureInfo.InvariantCulture);

        private static JsonArray ToJson(Vector value) => new(ToJson(value.X), ToJson(value.Y));

        private static JsonArray ToJson(RandomGenerator random)
        {
            var (s0, s1, s2, s3) = random.State;
            return new(ToJson(s0), ToJson(s1), ToJson(s2), ToJson(s3));
        }

        // A value that was drawn, followed by the generator's new state.
        private static JsonArray Drawn(RandomGenerator random, Func<RandomGenerator, long> draw)
        {
            long value = draw(random);
            JsonArray result = ToJson(random);
            result.Insert(0, ToJson(value));
            return result;
        }
    }

    // A request's arguments. In the `math` layer every integer is a decimal string, because many
    // JSON libraries round a number above 2^53. Later layers use JSON numbers: read those as long,
    // because a uint32 does not fit an int.
    internal readonly struct Args
    {
        private readonly JsonNode _list;

        public Args(JsonNode list) => _list = list;

        public long Long(int index) => long.Parse(Text(index), CultureInfo.InvariantCulture);

        public ulong ULong(int index) => ulong.Parse(Text(index), CultureInfo.InvariantCulture);

        public int Int(int index) => checked((int)Long(index));

        public uint UInt(int index) => checked((uint)Long(index));

        public byte[] Bytes(int index) => Convert.FromHexString(Text(index));

        public Vector Vector(int first) => new(Long(first), Long(first + 1));

        public RandomGenerator Random() => new(UInt(0), UInt(1), UInt(2), UInt(3));

        private string Text(int index) => _list[index]!.GetValue<string>();
    }
}
