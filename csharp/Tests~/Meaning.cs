using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Mirrorwarp.Datagrams;
using Mirrorwarp.Protocol;
using Mirrorwarp.Wire;

namespace Mirrorwarp.Tests
{
    /// <summary>Spells what the client has decoded in JSON, as protocol-vectors.json does.</summary>
    internal static class Meaning
    {
        public static string Of(Form form)
        {
            string tag = form.Tag == TypeTag.Bool ? "boolean" : form.Tag.ToString().ToLowerInvariant();
            if (form.Tag == TypeTag.Enum) return Fields(tag, Json(form.Names));
            if (form.Tag == TypeTag.Map) return Fields(tag, List(form.Parts.Select(Of)));
            if (form.IsContainer) return Fields(tag, Of(form.Parts[0]));
            if (form.Tag != TypeTag.Record && form.Tag != TypeTag.Union) return Json(tag);
            return Fields(tag, List(form.Names.Select((name, i) => List(new[] { Json(name), Of(form.Parts[i]) }))));
        }

        /// <summary>A value of a generated type. Only this test uses reflection to walk one.</summary>
        public static string Of(object value, Form form)
        {
            Type type = value.GetType();
            switch (form.Tag)
            {
                case TypeTag.Long:
                case TypeTag.Player:
                case TypeTag.Id:
                    return Json(value.ToString());
                case TypeTag.Enum:
                    return Json(value.ToString().ToUpperInvariant());
                case TypeTag.Record:
                    return Fields(type.GetFields()
                        .SelectMany((field, i) => new[] { form.Names[i], Of(field.GetValue(value), form.Parts[i]) })
                        .ToArray());
                case TypeTag.Union:
                    Form chosen = form.Parts[form.Names.IndexOf(type.Name)];
                    return Fields("case", Json(type.Name), "fields", Of(value, chosen));
                case TypeTag.Optional:
                    return (bool)Get(value, "HasValue") ? $"[{Of(Get(value, "Value"), form.Parts[0])}]" : "[]";
                case TypeTag.List:
                case TypeTag.Set:
                    return List(Elements(value).Select(element => Of(element, form.Parts[0])));
                case TypeTag.Map:
                    return List(Elements(value).Select(entry =>
                        List(new[] { Of(Get(entry, "Key"), form.Parts[0]), Of(Get(entry, "Value"), form.Parts[1]) })));
                default:
                    return Json(value);
            }
        }

        public static string Of(ServerMessage message)
        {
            string inner = OnItsChannel(message);
            if (message.Channel == 0) return inner;
            return Kind("OnChannel", "channel", message.Channel, "message", new Raw(inner));
        }

        public static string Of(Op op)
        {
            string kind = op.Kind.ToString();
            switch (op.Kind)
            {
                case OpKind.Set:
                    return Kind(kind, "slot", op.Slot, "isPatch", op.IsPatch, "value", op.Value);
                case OpKind.Put:
                    return Kind(kind, "slot", op.Slot, "table", op.TypeNumber, "key", op.Key, "value", op.Value);
                case OpKind.Remove:
                    return Kind(kind, "slot", op.Slot);
                case OpKind.Applied:
                    return Kind(kind, "number", op.Number);
                case OpKind.Final:
                    return Kind(kind, "number", op.Number, "micros", op.Micros);
                case OpKind.Refused:
                    return Kind(
                        kind, "first", op.Number, "last", op.LastNumber, "reason", op.Refusal, "detail", op.Detail);
                case OpKind.TentativeEffect:
                case OpKind.FinalEffect:
                    EffectStage stage = op.Kind == OpKind.FinalEffect ? EffectStage.Final : EffectStage.Tentative;
                    return Kind("Effect", "stage", stage, "id", op.Id, "type", op.TypeNumber, "payload", op.Value);
                case OpKind.Retracted:
                    return Kind(kind, "id", op.Id);
                case OpKind.Revised:
                    return Kind(
                        kind, "slot", op.Slot, "agoMicros", op.Micros, "isPatch", op.IsPatch, "value", op.Value);
                case OpKind.Tick:
                    return Kind(kind, "number", op.Number, "delayMillis", op.Micros / 1000);
                default:
                    return Kind(kind);
            }
        }

        public static string Of(Datagram it) => Object(
            "serial", it.Serial, "heard", it.Heard, "missed", it.Missed, "next", it.Next, "first", it.First,
            "messages", it.Messages);

        public static string Json(object value)
        {
            if (value == null) return "null";
            if (value is Raw raw) return raw.Json;
            if (value is bool flag) return flag ? "true" : "false";
            if (value is int || value is long) return value.ToString();
            if (value is float || value is double) return Real(Convert.ToDouble(value));
            if (value is byte[] bytes) return Json(Hex.Of(bytes));
            if (value is Enum) return Json(Regex.Replace(value.ToString(), "(?<=.)[A-Z]", "_$0").ToUpperInvariant());
            if (value is System.Collections.IList) return List(Elements(value).Select(Json));
            return "\"" + string.Concat(value.ToString().Select(unit => "\\u" + ((int)unit).ToString("x4"))) + "\"";
        }

        private static string OnItsChannel(ServerMessage message)
        {
            if (message is Update update)
            {
                return Kind("Update", "gameMicros", update.GameMicros, "ops", new Raw(List(update.Ops.Select(Of))));
            }
            if (message is Pong pong) return Kind("Pong", "echo", pong.Echo, "gameMicros", pong.GameMicros);
            if (message is Playhead at) return Kind("Playhead", "gameMicros", at.GameMicros, "percent", at.Percent);
            if (message is Closed closed) return Kind("Closed", "reason", closed.Reason, "detail", closed.Detail);
            if (message is Part part) return Kind("Part", "last", part.IsLast, "bytes", part.Bytes);
            if (message is OptionsWanted want) return Kind("OptionsType", "name", want.Name, "type", want.Description);
            if (message is Ticket ticket)
            {
                return Kind(
                    "Ticket", "host", ticket.Host, "port", ticket.Port, "id", ticket.Id, "secret", ticket.Secret);
            }
            var it = (Welcome)message;
            return Kind(
                "Welcome", "player", it.Player, "room", it.Room, "token", it.Token, "mirror", it.Mirror,
                "mirrors", it.Mirrors, "gameMicros", it.GameMicros, "updateMicros", it.UpdateMicros,
                "finalMicros", it.FinalMicros, "nextNumber", it.NextNumber, "unknownThrough", it.UnknownThrough,
                "missedEffects", it.MissedEffects, "world", it.World, "enteredMicros", it.EnteredMicros,
                "delayMicros", it.DelayMicros, "schema", new Raw(Of(it.Schema)));
        }

        private static string Of(Schema it)
        {
            string step = Object("perSecond", it.StepsPerSecond, "table", it.InputTable, "input", it.Input);
            return Object(
                "game", it.Game, "version", it.Version, "tables", it.Tables.ConvertAll(Of),
                "commands", it.Commands.ConvertAll(Of), "effects", it.Effects.ConvertAll(Of),
                "finalOnly", it.FinalOnly, "step", it.StepsPerSecond == 0 ? null : new Raw(step));
        }

        private static Raw Of(Schema.Entry it) => new Raw(it.Key == null
            ? Object("number", it.Number, "name", it.Name, "shape", it.Value)
            : Object("number", it.Number, "name", it.Name, "key", it.Key, "value", it.Value));

        private static string Real(double value)
        {
            if (BitConverter.DoubleToInt64Bits(value) == long.MinValue) return Json("-0.0");
            string text = value.ToString("E17", CultureInfo.InvariantCulture);
            return double.IsFinite(value) ? text : Json(text);
        }

        private static string Kind(string kind, params object[] fields) =>
            Object(new object[] { "kind", kind }.Concat(fields).ToArray());

        /// <summary>Takes names and values in turn.</summary>
        private static string Object(params object[] fields) =>
            Fields(fields.Select((each, i) => i % 2 == 0 ? (string)each : Json(each)).ToArray());

        /// <summary>Takes names and JSON in turn.</summary>
        private static string Fields(params string[] fields)
        {
            IEnumerable<int> pairs = Enumerable.Range(0, fields.Length / 2);
            return "{" + string.Join(",", pairs.Select(i => Json(fields[2 * i]) + ":" + fields[2 * i + 1])) + "}";
        }

        private static string List(IEnumerable<string> elements) => "[" + string.Join(",", elements) + "]";

        private static object Get(object value, string property) =>
            value.GetType().GetProperty(property).GetValue(value);

        private static IEnumerable<object> Elements(object value) =>
            ((System.Collections.IEnumerable)value).Cast<object>();

        /// <summary>What is JSON already.</summary>
        private sealed class Raw
        {
            public readonly string Json;

            public Raw(string json)
            {
                Json = json;
            }
        }
    }
}
