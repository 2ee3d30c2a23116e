using Mirrorwarp.Wire;

namespace Mirrorwarp.Protocol
{
    /// <summary>The first three have a slot in their head. The others follow in the order of their heads.</summary>
    internal enum OpKind
    {
        Set,
        Put,
        Remove,
        Reset,
        Synced,
        Applied,
        Final,
        Refused,
        TentativeEffect,
        FinalEffect,
        Retracted,
        Revised,
        Tick,
    }

    /// <summary>One step of an update. Its kind says which fields count. It is a struct since there are many.</summary>
    internal struct Op
    {
        public OpKind Kind;
        public long Slot;

        /// <summary>The number of a Put's table, or of an effect's type.</summary>
        public int TypeNumber;

        public byte[] Key;
        public byte[] Value;
        public bool IsPatch;

        /// <summary>A command's number or a tick's. For Refused, the first command's.</summary>
        public long Number;

        public long LastNumber;

        /// <summary>A Final's time, how long ago a Revised was, or a Tick's input delay.</summary>
        public long Micros;

        public Id Id;
        public Refusal Refusal;
        public string Detail;

        /// <summary>From this kind on, a step is a Set of the next slot.</summary>
        private const int NextSlot = 16;

        public static Op Read(ByteReader reader, Op? previous = null)
        {
            long head = reader.Number();
            if (head % 4 == 3 && head / 4 >= NextSlot && previous?.Kind == OpKind.Set)
            {
                var next = new Op { Kind = OpKind.Set, Slot = previous.Value.Slot + 1 };
                next.ReadChange(reader, (int)System.Math.Min(head / 4 - NextSlot, int.MaxValue));
                return next;
            }
            long kind = head % 4 < 3 ? head % 4 : 3 + head / 4;
            if (kind > (long)OpKind.Tick) throw new MalformedException("no step of an update has the head " + head);
            var op = new Op { Kind = (OpKind)kind, Slot = head / 4 };
            op.ReadFields(reader);
            return op;
        }

        private void ReadFields(ByteReader reader)
        {
            switch (Kind)
            {
                case OpKind.Set:
                    ReadChange(reader);
                    break;
                case OpKind.Put:
                    TypeNumber = reader.Below(int.MaxValue);
                    Key = reader.Bytes();
                    Value = reader.Bytes();
                    break;
                case OpKind.Applied:
                    Number = reader.Number();
                    break;
                case OpKind.Final:
                    Number = reader.Number();
                    Micros = reader.Number();
                    break;
                case OpKind.Refused:
                    Number = reader.Number();
                    LastNumber = reader.Number();
                    Refusal = (Refusal)reader.Below((int)Refusal.PassedOver + 1);
                    Detail = reader.Text();
                    break;
                case OpKind.TentativeEffect:
                case OpKind.FinalEffect:
                    Id = reader.Id();
                    TypeNumber = reader.Below(int.MaxValue);
                    Value = reader.Bytes();
                    break;
                case OpKind.Retracted:
                    Id = reader.Id();
                    break;
                case OpKind.Revised:
                    Slot = reader.Number();
                    Micros = reader.Number();
                    ReadChange(reader);
                    break;
                case OpKind.Tick:
                    Number = reader.Number();
                    Micros = 1000 * reader.Number();
                    break;
            }
        }

        private void ReadChange(ByteReader reader) => ReadChange(reader, reader.Below(int.MaxValue));

        private void ReadChange(ByteReader reader, int head)
        {
            IsPatch = head % 2 == 1;
            Value = reader.Raw(head / 2);
        }
    }
}
