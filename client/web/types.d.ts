// The types that most of the page's files name in their comments.
type Dial = import("./model/connection.js").Dial;
type Fields = import("./model/connection.js").Fields;
type Message = import("./model/connection.js").Message;
type Connection = import("./model/connection.js").Connection;
type Question = import("./model/dialogue.js").Question;
type Listing = import("./model/listings.js").Listing;
type Listings = import("./model/listings.js").Listings;
type Model = import("./model/model.js").Model;
