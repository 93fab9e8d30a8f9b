"""What the routes take and give, as serializers. They check input, and they make the schema.

The services render most answers themselves, so those shapes only describe. The tests hold real
answers to them.
"""
