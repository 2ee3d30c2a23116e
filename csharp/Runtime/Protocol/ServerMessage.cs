using System.Collections.Generic;
using Mirrorwarp.Connecting;
using Mirrorwarp.Wire;

namespace Mirrorwarp.Protocol
{
    /// <summary>What a home sends. docs/client-protocol.md explains the fields.</summary>
    internal abstract class ServerMessage
    {
        /// <summary>Which room it is for, if it is for one.</summary>
        public long Channel;

        /// <exception cref="MalformedException">The bytes are not one whole message.</exception>
        public static ServerMessage Decode(byte[] bytes)
        {
            var reader = new ByteReader(bytes);
            ServerMessage message = Read(reader);
            reader.RequireEnd();
            return message;
        }

        private static ServerMessage Read(ByteReader reader)
        {
            int kind = reader.Byte();
            switch (kind)
            {
                case 2:
                    return new Pong { Echo = reader.Number(), GameMicros = reader.Number() };
                case 4:
                    return new Part { IsLast = reader.Bool(), Bytes = reader.Raw(reader.Remaining) };
                case 6:
                    long channel = reader.Number();
                    if (channel == 0) throw new MalformedException("channel 0 goes without a number");
                    ServerMessage message = ReadFromRoom(reader.Byte(), reader);
                    message.Channel = channel;
                    return message;
                case 7:
                    return new Ticket
                    {
                        Host = reader.Text(),
                        Port = reader.Below(1 << 16),
                        Id = reader.Bytes(),
                        Secret = reader.Bytes(),
                    };
                case 9:
                    return new Playhead { GameMicros = reader.Number(), Percent = reader.Below(int.MaxValue) };
                default:
                    return ReadFromRoom(kind, reader);
            }
        }

        private static ServerMessage ReadFromRoom(int kind, ByteReader reader)
        {
            switch (kind)
            {
                case 0:
                    return new Welcome(reader);
                case 1:
                    var update = new Update { GameMicros = reader.Number() };
                    Op? last = null;
                    while (reader.Remaining > 0)
                    {
                        last = Op.Read(reader, last);
                        update.Ops.Add(last.Value);
                    }
                    return update;
                case 3:
                    var reason = (Farewell)reader.Below((int)Farewell.UpdateRequired + 1);
                    return new Closed { Reason = reason, Detail = reader.Text() };
                case 5:
                    return new OptionsWanted { Name = reader.Text(), Description = reader.Bytes() };
                default:
                    throw new MalformedException("no message on a channel is of kind " + kind);
            }
        }
    }

    internal sealed class Update : ServerMessage
    {
        public readonly List<Op> Ops = new List<Op>();
        public long GameMicros;

        public bool Has(OpKind kind)
        {
            foreach (Op op in Ops)
            {
                if (op.Kind == kind) return true;
            }
            return false;
        }
    }

    internal sealed class Pong : ServerMessage
    {
        public long Echo;
        public long GameMicros;
    }

    internal sealed class Playhead : ServerMessage
    {
        public long GameMicros;
        public int Percent;
    }

    internal sealed class Closed : ServerMessage
    {
        public Farewell Reason;
        public string Detail;

        public string Cause => Detail.Length > 0 ? Detail : "it said farewell number " + (int)Reason;
    }

    internal sealed class Part : ServerMessage
    {
        public bool IsLast;
        public byte[] Bytes;
    }

    /// <summary>The protocol's OptionsType: the join's options were not of the room's type, which is this.</summary>
    internal sealed class OptionsWanted : ServerMessage
    {
        public string Name;
        public byte[] Description;
    }

    internal sealed class Ticket : ServerMessage
    {
        public string Host;
        public int Port;
        public byte[] Id;
        public byte[] Secret;
    }
}
