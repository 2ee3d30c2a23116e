using System;
using System.Linq;
using Mirrorwarp.Datagrams;
using Mirrorwarp.Playing;
using Mirrorwarp.Protocol;
using Mirrorwarp.Wire;

namespace Mirrorwarp.Connecting
{
    /// <summary>
    /// Carries all of one player's rooms over one connection, each on a channel of its own. When the connection is lost
    /// they all resume on the next. A room that the home turns away for the moment tries again on the same one, so as
    /// not to disturb the others.
    /// <para>
    /// This is the root of the client's logic, which does no I/O and reads no clock. Feed it events, then tick it.
    /// </para>
    /// </summary>
    internal sealed class Multiplexer
    {
        private readonly ConnectionManager connection;

        /// <summary>Replaced whenever it changes, since a room may end in the middle of a loop over all.</summary>
        private Channel[] channels = new Channel[0];

        private ByteWriter parts = new ByteWriter();
        private long nextChannel;
        private string lastFailure = "no mirror has answered";

        public Multiplexer(int gameVersion, string[] addresses, Func<string, IConnection> dial, Random random)
        {
            GameVersion = gameVersion;
            Random = random;
            connection = new ConnectionManager(new MirrorSelector(addresses, dial, random), Found, Lost);
        }

        public int GameVersion { get; }

        public Random Random { get; }

        public NewsQueue News { get; } = new NewsQueue();

        public PlayerIdentity Identity { get; } = new PlayerIdentity();

        public GameClock Clock => connection.Clock;

        public int RoomCount => channels.Length;

        public bool WantsDatagrams
        {
            get { return connection.WantsDatagrams; }
            set { connection.WantsDatagrams = value; }
        }

        public bool UsesDatagrams => connection.Stream != null && connection.Stream.IsActive;

        /// <summary>Why there is no connection, or null if there is one.</summary>
        public string Failure => connection.HasHome ? null : lastFailure;

        /// <summary>Until this time, a tick does nothing unless an event has come.</summary>
        public long DeadlineMicros
        {
            get
            {
                long micros = connection.DeadlineMicros;
                foreach (Channel channel in channels)
                {
                    micros = Math.Min(micros, Math.Min(channel.Room.DeadlineMicros, JoinMicros(channel)));
                }
                return micros;
            }
        }

        /// <summary>The room joins at the next tick.</summary>
        public Channel Add(RoomSession room)
        {
            var channel = new Channel { Room = room };
            channels = channels.Concat(new[] { channel }).ToArray();
            connection.Start();
            return channel;
        }

        /// <summary>A room has ended. The connection closes with the last.</summary>
        public void Remove(Channel channel)
        {
            channels = Array.FindAll(channels, other => other != channel);
            if (channels.Length == 0) connection.Stop();
            else if (channel.IsOpen) Send(channel, ClientMessages.Detach());
            channel.Number = Channel.None;
        }

        public void CloseAll()
        {
            foreach (Channel channel in channels) channel.Room.Close();
        }

        public void Send(Channel channel, byte[] message) =>
            connection.Send(ClientMessages.OnChannel(channel.Number, message));

        /// <summary>
        /// A channel has ended, but its room is to go on. A home that refused it is avoided if possible.
        /// </summary>
        public void Retry(Channel channel, string cause, bool refused, long nowMicros)
        {
            channel.Number = Channel.None;
            if (Array.Exists(channels, other => other.IsOpen))
            {
                channel.RetryMicros = nowMicros + MirrorSelector.BackOffMicros(channel.Retries++);
                channel.Room.Lost(cause);
            }
            else
            {
                connection.Lose(cause, refused, nowMicros);
            }
        }

        /// <summary>
        /// Takes in what a welcome says of the connection. Returns false if it is for another player.
        /// </summary>
        public bool Accept(Welcome welcome, long nowMicros)
        {
            connection.Welcomed(welcome.Mirrors, nowMicros);
            return Identity.Accept(welcome);
        }

        public void Handle(SocketEvent happened, long nowMicros)
        {
            IConnection source = happened.Connection;
            try
            {
                if (happened.Kind == SocketEventKind.Closed) Fail(source, happened.Cause, false, nowMicros);
                else if (connection.IsHome(source)) HandleFromHome(happened, nowMicros);
                else HandleFromProbe(happened, nowMicros);
            }
            catch (MalformedException e)
            {
                Fail(source, "it sent a bad message: " + e.Message, true, nowMicros);
            }
        }

        public void Tick(long nowMicros)
        {
            foreach (Channel channel in channels) channel.Room.Interpolator.EndUpdates();
            foreach (Channel channel in channels) channel.Room.EndIfOverdue(nowMicros);
            connection.Tick(nowMicros);
            foreach (Channel channel in channels) channel.Room.SendInput(nowMicros);
            foreach (Channel channel in channels)
            {
                if (channel.Room.Status != RoomStatus.Ended && nowMicros >= JoinMicros(channel))
                {
                    Join(channel, nowMicros);
                }
            }
            connection.Stream?.Tick(nowMicros);
        }

        /// <summary>Sends the datagrams that would otherwise wait for the next tick, which is a frame away.</summary>
        public void Flush(long nowMicros) => connection.Stream?.Flush(nowMicros);

        private void HandleFromProbe(SocketEvent happened, long nowMicros)
        {
            if (happened.Kind == SocketEventKind.Opened) connection.Selector.Opened(happened.Connection, nowMicros);
            if (happened.Kind != SocketEventKind.Message) return;
            ServerMessage message = ServerMessage.Decode(happened.Bytes);
            if (message is Pong pong)
            {
                var sample = new GameClock.Sample(pong, happened.ArrivedMicros);
                connection.Selector.Answered(happened.Connection, sample, nowMicros);
            }
            else if (message is Closed closed)
            {
                Fail(happened.Connection, closed.Cause, true, nowMicros);
            }
        }

        private void HandleFromHome(SocketEvent happened, long nowMicros)
        {
            DatagramStream stream = connection.Stream;
            bool isMessage = happened.Kind == SocketEventKind.Message;
            if (happened.Kind == SocketEventKind.Receiving)
            {
                Heard(true, nowMicros);
            }
            else if (stream != null)
            {
                if (isMessage) stream.Receive(happened.Bytes);
                else stream.ReceiveDatagram(happened.Bytes, happened.ArrivedMicros);
                for (byte[] next = stream.Take(); next != null && connection.Stream == stream; next = stream.Take())
                {
                    Receive(ServerMessage.Decode(next), happened.ArrivedMicros, nowMicros);
                }
            }
            else if (isMessage)
            {
                Receive(ServerMessage.Decode(happened.Bytes), happened.ArrivedMicros, nowMicros);
            }
        }

        private void Receive(ServerMessage message, long arrivedMicros, long nowMicros)
        {
            if (message is Pong pong) connection.Ponged(pong, arrivedMicros);
            Heard(message is Part, nowMicros);
            if (message is Part part) Assemble(part, arrivedMicros, nowMicros);
            else if (message is Ticket ticket) connection.OpenDatagrams(ticket, nowMicros);
            else if (!(message is Pong || message is Playhead)) Deliver(message, nowMicros);
        }

        private void Assemble(Part part, long arrivedMicros, long nowMicros)
        {
            if (parts.Raw(part.Bytes).Length > Limits.MessageBytes)
            {
                throw new MalformedException("a message is too long");
            }
            if (!part.IsLast) return;
            ServerMessage whole = ServerMessage.Decode(parts.ToArray());
            parts = new ByteWriter();
            if (whole is Part) throw new MalformedException("a part holds a part");
            Receive(whole, arrivedMicros, nowMicros);
        }

        /// <summary>What comes for a channel that the client has ended is dropped.</summary>
        private void Deliver(ServerMessage message, long nowMicros)
        {
            foreach (Channel channel in channels)
            {
                if (channel.Number != message.Channel) continue;
                if (message is Welcome) channel.Retries = 0;
                channel.Room.Receive(message, nowMicros);
            }
        }

        /// <summary>A join does not time out while its own long message is coming, or others' are in the way.</summary>
        private void Heard(bool isPiece, long nowMicros)
        {
            connection.Heard(nowMicros);
            if (channels.Length == 1 ? isPiece : connection.IsBackedUp(nowMicros))
            {
                foreach (Channel channel in channels) channel.Room.ExtendJoining(nowMicros);
            }
        }

        /// <summary>Until a welcome names the player only one room joins, since each would make a new guest.</summary>
        private long JoinMicros(Channel channel) =>
            !channel.IsOpen && connection.HasHome && (Identity.IsKnown || channel == channels[0])
                ? channel.RetryMicros
                : Deadline.Never;

        private void Join(Channel channel, long nowMicros)
        {
            byte[] join;
            try
            {
                join = channel.Room.NextJoin(Identity.Present());
            }
            catch (Exception e)
            {
                // Whatever took the connection may have taken the source of tokens too.
                Retry(channel, "there is no token to present: " + e.Message, false, nowMicros);
                return;
            }
            channel.Number = nextChannel++;
            Send(channel, join);
        }

        private void Fail(IConnection failed, string cause, bool refused, long nowMicros)
        {
            if (connection.IsHome(failed))
            {
                connection.Lose(cause, refused, nowMicros);
                return;
            }
            Probe probe = connection.Selector.Drop(failed);
            if (probe != null) lastFailure = probe.Address + ": " + cause;
        }

        private void Found()
        {
            nextChannel = 0;
            parts = new ByteWriter();
            foreach (Channel channel in channels) channel.RetryMicros = 0;
        }

        private void Lost(string cause)
        {
            lastFailure = cause;
            foreach (Channel channel in channels) channel.Number = Channel.None;
            foreach (Channel channel in channels) channel.Room.Lost(cause);
        }
    }
}
