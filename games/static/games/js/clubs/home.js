import { setUpInvitation } from "../table/invitation.js";

setUpInvitation();
