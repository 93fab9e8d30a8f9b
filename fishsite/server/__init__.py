"""The one adapter over Daphne, Twisted and Autobahn. Nothing else imports them."""
